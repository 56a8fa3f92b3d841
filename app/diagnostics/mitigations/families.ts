export interface Family {
  name: string;
  cves: string[];
  /** Its file in /sys/devices/system/cpu/vulnerabilities. */
  linuxFile?: string;
  /** Lets any signed-in user read the kernel's or another user's memory, with published exploits. */
  critical?: true;
}

/** The families that Windows reports, by reading label. */
export const windowsFamilies = {
  meltdown: { name: 'Meltdown', cves: ['2017-5754'], linuxFile: 'meltdown', critical: true },
  'spectre-v2': { name: 'Spectre variant 2', cves: ['2017-5715'], linuxFile: 'spectre_v2', critical: true },
  ssb: { name: 'Speculative store bypass', cves: ['2018-3639'], linuxFile: 'spec_store_bypass' },
  l1tf: { name: 'L1 terminal fault', cves: ['2018-3620'], linuxFile: 'l1tf' },
  mds: { name: 'MDS', cves: ['2018-12126', '2018-12127', '2018-12130', '2019-11091'], linuxFile: 'mds' },
  mmio: {
    name: 'MMIO stale data',
    cves: ['2022-21123', '2022-21125', '2022-21127', '2022-21166'],
    linuxFile: 'mmio_stale_data',
  },
  bhi: { name: 'Branch history injection', cves: ['2022-0001', '2022-0002'] },
  'branch-confusion': { name: 'Branch type confusion', cves: ['2022-23825'], linuxFile: 'retbleed' },
  gds: { name: 'Gather data sampling', cves: ['2022-40982'], linuxFile: 'gather_data_sampling' },
  srso: { name: 'Return stack overflow', cves: ['2023-20569'], linuxFile: 'spec_rstack_overflow' },
  'divide-by-zero': { name: 'Divide-by-zero leak', cves: ['2023-20588'] },
  rfds: { name: 'Register file data sampling', cves: ['2023-28746'], linuxFile: 'reg_file_data_sampling' },
} satisfies Record<string, Family>;

export type WindowsFamily = keyof typeof windowsFamilies;

export const families: Record<string, Family> = {
  ...windowsFamilies,
  'spectre-v1': { name: 'Spectre variant 1', cves: ['2017-5753'], linuxFile: 'spectre_v1' },
  taa: { name: 'TSX asynchronous abort', cves: ['2019-11135'], linuxFile: 'tsx_async_abort' },
  srbds: { name: 'Special register sampling', cves: ['2020-0543'], linuxFile: 'srbds' },
  'itlb-multihit': { name: 'iTLB multihit', cves: ['2018-12207'], linuxFile: 'itlb_multihit' },
  its: { name: 'Indirect target selection', cves: ['2024-28956'], linuxFile: 'indirect_target_selection' },
  tsa: { name: 'Transient scheduler attacks', cves: ['2024-36350', '2024-36357'], linuxFile: 'tsa' },
  ghostwrite: { name: 'GhostWrite', cves: ['2024-44067'], linuxFile: 'ghostwrite' },
  vmscape: { name: 'VMScape', cves: ['2025-40300'], linuxFile: 'vmscape' },
};

/** Linux adds files faster than this table grows. One that it lacks gets the kernel's name, as words. */
export function familyOf(label: string): Family {
  return Object.hasOwn(families, label)
    ? (families[label] as Family)
    : { name: label.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase()), cves: [] };
}
