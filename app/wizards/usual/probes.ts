export const usualProbes = {
  run: ['mitigations', 'host'],
  compare: ['mitigations', 'registry-benchmark', 'host'],
  census: ['host'],
  user: ['monitor'],
  week: ['monitor', 'site'],
};

export interface ProbeGroup {
  title: string;
  /** What its probes are run on. A `site` is a controller, and a `machine` one of a site's VDAs. */
  fits: ('any' | 'machine' | 'site' | 'address')[];
  probes: string[];
}

export const probeGroups: ProbeGroup[] = [
  {
    title: 'Any host',
    fits: ['any'],
    probes: [
      'health',
      'vitals',
      'events',
      'host',
      'inventory',
      'mitigations',
      'counters',
      'certificates',
      'citrix-keys',
    ],
  },
  {
    title: 'VDAs',
    fits: ['machine'],
    probes: ['vda', 'logons', 'user-paths', 'profile-handlers', 'app-v', 'image', 'rds-licensing', 'procmon-capture'],
  },
  {
    title: 'Controllers',
    fits: ['site'],
    probes: ['site', 'monitor', 'broker', 'citrix-events', 'broker-watch', 'broker-ramp'],
  },
  { title: 'StoreFront', fits: ['address'], probes: ['storefront', 'launch-check'] },
  { title: 'PVS servers', fits: [], probes: ['pvs-targets', 'pvs-server', 'vdisk-store'] },
  { title: 'Benchmarks', fits: [], probes: ['registry-benchmark', 'system-benchmark', 'task-benchmark'] },
  { title: 'Calculators', fits: [], probes: ['pvs-burst', 'store-speed'] },
];
