export const usualProbes = {
  run: ['mitigations', 'host'],
  compare: ['mitigations', 'registry-benchmark', 'host'],
  census: ['host'],
  user: ['monitor'],
  week: ['monitor', 'site'],
};
