import { cpus } from 'node:os';
import { sum } from '../../core/statistics/summary';
import type { Launch } from './launch';
import { createShell, type Shell } from './shell';

const firstLanes = 2;
const checkEveryMs = 250;
const idleShareToGrow = 0.4;
const stallToGrowMs = 3000;

/** One worker's shells, by executable and password. They make one call at a time, so killing one costs only that call's host. */
export type Lane = (launch: Launch) => Shell;

export interface Pool {
  /** Does the work for every item, several at a time. */
  forEach<Item>(items: Item[], work: (item: Item, lane: Lane) => Promise<void>): Promise<void>;
  /** Shares the items out among a few lanes, for work that comes back to each item and so keeps its session. */
  share<Item>(items: Item[]): [Item, Lane][];
  /** One lane, with all the others closed so that they cannot disturb a benchmark. */
  soleLane(): Lane;
  close(): void;
}

/** Each call gives the share of time that the CPUs were idle since the call before. */
function idleMeter(): () => number {
  let last = { idle: 0, total: 0 };
  function read(): number {
    const times = cpus().map((cpu) => cpu.times);
    const now = { idle: sum(times.map(({ idle }) => idle)), total: sum(times.flatMap(Object.values)) };
    const share = (now.idle - last.idle) / (now.total - last.total);
    last = now;
    return share;
  }
  read();
  return read;
}

/**
 * A shell costs 100 MB and half a second of CPU, which a small jump box feels. So the pool starts with two, and grows
 * only while they wait on their hosts: when the CPUs are idle, or when no host has finished for a while.
 */
export function createPool(mostLanes: number): Pool {
  const lanes: Map<string, Shell>[] = [];

  function lane(index: number): Lane {
    const shells = lanes[index] ?? new Map<string, Shell>();
    lanes[index] = shells;
    return (launch) => {
      const shell = shells.get(JSON.stringify(launch)) ?? createShell(launch);
      shells.set(JSON.stringify(launch), shell);
      return shell;
    };
  }

  function closeFrom(index: number): void {
    for (const shell of lanes.splice(index).flatMap((shells) => [...shells.values()])) shell.close();
  }

  return {
    async forEach(items, work) {
      const queue = [...items];
      const workers: Promise<void>[] = [];
      let lastProgressAt = performance.now();

      async function serve(own: Lane): Promise<void> {
        for (let item = queue.shift(); item !== undefined; item = queue.shift()) {
          await work(item, own);
          lastProgressAt = performance.now();
        }
      }
      function growTo(size: number): void {
        while (queue.length > 0 && workers.length < Math.min(size, mostLanes))
          workers.push(serve(lane(workers.length)));
        lastProgressAt = performance.now();
      }

      const idleShare = idleMeter();
      const timer = setInterval(() => {
        if (idleShare() > idleShareToGrow || performance.now() - lastProgressAt > stallToGrowMs)
          growTo(workers.length * 1.5);
      }, checkEveryMs);
      try {
        growTo(firstLanes);
        // No worker ends while items wait, so by the time the first one has, the list is complete.
        await workers[0];
        await Promise.all(workers);
      } finally {
        clearInterval(timer);
      }
    },

    share: (items) => items.map((item, i) => [item, lane(i % Math.ceil(mostLanes / 2))]),
    soleLane() {
      closeFrom(1);
      return lane(0);
    },

    close: () => closeFrom(0),
  };
}
