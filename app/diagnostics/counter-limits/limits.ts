import type { Threshold } from '../../core/judging/diagnostic';
import { advice, type Remedy } from '../../core/report/remedy';
import type { Measure } from '../../sources/counter-log/facts';

/** Where PAL has a figure, these are its second level. */
export const thresholds = {
  'cpu-limit': { default: 80, description: 'The CPU use, in percent, above which a host is too busy', range: [0, 100] },
  'privileged-limit': { default: 30, description: 'The same for privileged time', range: [0, 100] },
  'memory-limit': { default: 90, description: 'The same for memory in use', range: [0, 100] },
  'available-memory-limit': {
    default: 512,
    description: 'The available memory, in MB, below which a host is short of it',
  },
  'disk-latency-limit': { default: 25, description: 'The disk latency, in ms, above which storage is slow' },
  'ready-limit': {
    default: 5,
    description: 'The ready time, in percent, above which a guest waits too long for a CPU',
  },
} satisfies Record<string, Threshold>;

export interface Limit {
  id: string;
  measure: Measure;
  threshold: keyof typeof thresholds;
  /** Too little is the fault. */
  isFloor?: true;
  remedy: Remedy;
}

const cpu = advice(
  'relieve-cpu',
  'Find what uses the CPU, or spread the users',
  'Log Process(*)\\% Processor Time, or run the probe counters, to see which programs use it.',
  'If the work is real, lower the users on each host. Logons slow down first.',
);
const kernel = advice(
  'relieve-kernel',
  'Find what keeps the kernel busy',
  'Security products, filter drivers and CPU mitigations all add privileged time. Compare with a host where it is low, and keep the mitigations on.',
);
const memory = advice(
  'add-memory',
  'Add memory, or lower the users',
  'If it falls steadily while the users do not rise, look for a leak in Process(*)\\Private Bytes. On PVS, the write cache in RAM counts too.',
);
const disk = advice(
  'relieve-storage',
  'Find which layer is slow',
  'Compare the guest’s latency with the hypervisor’s and the array’s. On PVS, see whether the write cache overflows to disk.',
);
const ready = advice(
  'relieve-hypervisor',
  'Reduce CPU contention on the hypervisor',
  'Lower the ratio of virtual to physical CPUs, take away virtual CPUs that guests do not use, and check for CPU limits and the hypervisor’s power policy.',
);

export const remedies = [cpu, kernel, memory, disk, ready];

export const limits: Limit[] = [
  { id: 'high-cpu', measure: 'cpu', threshold: 'cpu-limit', remedy: cpu },
  { id: 'high-cpu', measure: 'hypervisor-cpu', threshold: 'cpu-limit', remedy: cpu },
  { id: 'high-privileged-time', measure: 'privileged', threshold: 'privileged-limit', remedy: kernel },
  { id: 'low-memory', measure: 'available-memory', threshold: 'available-memory-limit', isFloor: true, remedy: memory },
  { id: 'low-memory', measure: 'memory', threshold: 'memory-limit', remedy: memory },
  { id: 'slow-disk', measure: 'disk-latency', threshold: 'disk-latency-limit', remedy: disk },
  { id: 'high-ready-time', measure: 'ready', threshold: 'ready-limit', remedy: ready },
];
