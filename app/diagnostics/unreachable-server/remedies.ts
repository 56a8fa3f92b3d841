import type { Remedy } from '../../core/report/remedy';

const noTuning =
  'Do not shorten TCP’s retry timers. That hides this wait, and breaks healthy connections whenever the network is slow.';

export const correctPath: Remedy = {
  id: 'correct-user-path',
  title: 'Correct the directory attribute that names this server',
  steps: [
    'Find who points at it: Get-ADUser -LDAPFilter "(|(homeDirectory=*SERVER*)(profilePath=*SERVER*))" -Properties homeDirectory, profilePath. Look at each user’s Remote Desktop Services Profile tab too.',
    'Set the attribute to a live server with Set-ADUser -HomeDirectory or -ProfilePath, or clear it. If the path comes from a policy or from FSLogix’s VHDLocations, correct it there.',
    'If the server is retired, delete its DNS record, so that any path that is left fails at once. If it should be up, start it, or open the port to it.',
    noTuning,
  ],
  belongsInImage: false,
};

export const findCaller: Remedy = {
  id: 'find-caller',
  title: 'Find what still calls this server',
  steps: [
    'The port says which service it is. Look for the server’s name in that service’s settings, in policies and in logon scripts.',
    'Correct the setting, or start the server, or open the port to it.',
    noTuning,
  ],
  belongsInImage: false,
};

export const checkShare: Remedy = {
  id: 'check-slow-share',
  title: 'Find why the share is slow',
  steps: [
    'Run the probe user-paths with this path. A name with a stale address, or a DFS link with a dead target, waits and then works.',
    'Otherwise look at the server’s load and its virus scanner.',
  ],
  belongsInImage: false,
};

export const remedyCall = ({ id }: Remedy) => ({ id, parameters: {} });

export const findingId = 'unreachable-server';
