import type { Remedy } from '../../core/report/remedy';

export const followGap: Remedy = {
  id: 'follow-trace-gap',
  title: 'Find the cause of the difference',
  steps: [
    'If the calls are slower everywhere, compare the hosts’ mitigations, security products and hive sizes. Keep the mitigations on.',
    'If they are slower in one key or folder, look at the storage, the share or the filter driver behind it.',
    'If there are more calls, the work itself differs: compare the policies, packages and profiles that the key or folder belongs to.',
    'Capture both sides again before you act, to see that the gap holds.',
  ],
  belongsInImage: false,
};

export const followStall: Remedy = {
  id: 'follow-trace-stall',
  title: 'Find what the call waited for',
  steps: [
    'For a path on the network, check that the server is up and that its name resolves.',
    'For a local path, open the event’s stack in Process Monitor, and look for a filter driver such as a virus scanner’s.',
  ],
  belongsInImage: false,
};
