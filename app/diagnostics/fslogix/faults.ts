import type { Remedy } from '../../core/report/remedy';
import { type Load, reasons } from '../../sources/fslogix-log/loads';

export interface Fault {
  /** The subject of its finding, and the end of its remedy's id. */
  id: string;
  /** Completes "The container …". */
  words: string;
  /** Win32 error codes, as [MS-ERREF] 2.2 gives them. */
  codes: number[];
  remedy: Pick<Remedy, 'title' | 'steps'>;
}

const full: Fault = {
  id: 'full',
  words: 'or its share was full',
  codes: [0x27, 0x70, 0x50f, 0x718],
  remedy: {
    title: 'Make room in the container, or on its share',
    steps: [
      'Check the share’s free space and the user’s quota there.',
      'If the container itself is full, clear its caches or raise SizeInMBs. It grows at the next logon.',
    ],
  },
};

const passedOver: Fault = {
  id: 'passed-over',
  words: 'was not attached, because a local profile exists',
  codes: [],
  remedy: {
    title: 'Remove the local profile',
    steps: [
      'FSLogix attaches nothing for a user who has a profile on that host. Save what the user needs from it, then delete it under System Properties, User Profiles.',
      'DeleteLocalProfileWhenVHDShouldApply does so at each logon, and keeps no copy.',
    ],
  },
};

/** In order of how much they say: a locked container also logs lesser errors. */
export const faults: Fault[] = [
  {
    id: 'locked',
    words: 'was locked',
    codes: [0x20, 0x21],
    remedy: {
      title: 'Find what holds the container open',
      steps: [
        'On the file server, run Get-SmbOpenFile to see which host has the file.',
        'Log the user off there. If that host has crashed or is gone, close the handle with Close-SmbOpenFile.',
        'Keep backup and antivirus scans off the containers. For users who need two sessions at once, set ProfileType.',
      ],
    },
  },
  full,
  {
    id: 'unreachable',
    words: 'could not be reached',
    codes: [0x33, 0x35, 0x3b, 0x40, 0x43, 0x79, 0x4c6, 0x4cf, 0x4d0],
    remedy: {
      title: 'Restore the share, or remove it from VHDLocations',
      steps: [
        'Run the probe user-paths on that host, to tell a wrong name from a server that is off.',
        'FSLogix tries its locations in order, so one that is gone delays every logon even when the next works.',
      ],
    },
  },
  {
    id: 'denied',
    words: 'was refused to the user',
    codes: [0x05, 0x52e],
    remedy: {
      title: 'Correct the permissions on the share',
      steps: [
        'The user needs Modify on their own folder and container, and the right to create a folder in the share.',
      ],
    },
  },
  passedOver,
];

export const otherFault: Fault = {
  id: 'failed',
  words: 'did not load',
  codes: [],
  remedy: {
    title: 'Look up the error',
    steps: ['Run net helpmsg with the code in decimal, and read the lines before it in the log.'],
  },
};

/** A lesser error on the way to a good load is no fault: a denial is common where a second location then works. */
export function faultOf({ errors, failed, reason, freePercent }: Load, leastFreePercent: number): Fault | null {
  const logged = faults.find(
    ({ id, codes }) => (failed || id !== 'denied') && errors.some(({ code }) => codes.includes(code)),
  );
  if (logged) return logged;
  if (reason === reasons.localProfile) return passedOver;
  if (freePercent !== null && freePercent < leastFreePercent) return full;
  return failed ? otherFault : null;
}
