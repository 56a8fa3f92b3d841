import type { Wizard } from '../core/wizards/wizard';
import { onProblem, onRemedy } from '../core/wizards/wizard';

export default {
  id: 'temporary-profile',
  symptom: 'Users get a temporary profile',
  description: 'Find out whether the local profile, the share, the container or a full disk is the cause.',
  keywords:
    'temp default profile cannot sign in account bak ProfileList UPM Profile Management 1511 1515 1508 1521 signed in settings lost failed the sign-in user profile service could not be loaded VHD locked',
  first: 'hosts',
  steps: {
    hosts: {
      type: 'evidence',
      title: 'Choose the hosts or their logs',
      text: 'Choose the host on which it happened, or its Application log and FSLogix’s log. A pooled machine loses these when it restarts.',
      takes: 'both',
      samples: ['temporary-profiles', 'quiet-week'],
      questions: [{ parameter: 'since', label: 'Since', hint: '7d, 8h or 2026-03-02 09:30' }],
      next: 'check',
    },
    check: {
      type: 'run',
      title: 'Read the logs and the disks',
      text: 'This reads the profile services’ errors, FSLogix’s log and the free space, and changes nothing.',
      on: ['hosts'],
      probes: [{ id: 'events' }, { id: 'logons' }, { id: 'vitals' }],
      parameters: ['since'],
      branches: [
        { finding: 'low-disk', outcome: 'problem', subjects: ['C:'], isAny: true, next: 'full' },
        ...onProblem('full', 'write-cache'),
        ...onProblem('container', 'fslogix-container'),
        ...onRemedy('container', 'recurring-error', 'mend-container'),
        ...onRemedy('share', 'recurring-error', 'reach-profile-store', 'check-profile-management'),
        ...onRemedy('held', 'recurring-error', 'release-profile'),
        ...onRemedy('local', 'recurring-error', 'temporary-profile'),
        { finding: 'recurring-error', outcome: 'ok', next: 'none' },
      ],
      despite: ['slow-logon', 'logon-phase', 'reboot-pending', 'memory-in-use'],
    },
    full: {
      type: 'conclusion',
      title: 'The host has run out of space',
      text: 'Windows cannot create or copy a profile without room for it. Make room first, and then see whether any other profile error remains.',
      next: null,
    },
    container: {
      type: 'conclusion',
      title: 'The FSLogix container did not attach',
      text: 'The finding says whether it is locked, full, out of reach or denied. Set PreventLoginWithTempProfile, so that users are told and lose no work.',
      next: null,
    },
    share: {
      type: 'conclusion',
      title: 'The profile store could not be used',
      text: 'Open the user’s folder in the store from that host, as that user. The finding has the steps.',
      next: null,
    },
    held: {
      type: 'conclusion',
      title: 'A program keeps profiles open after logoff',
      text: 'What it leaves behind gives the next logon a temporary profile. The event names the program or the folder.',
      next: null,
    },
    local: {
      type: 'conclusion',
      title: 'The local copy of the profile is broken',
      text: 'The finding names the users by their SIDs, and says how to clear the profile without losing their files.',
      next: null,
    },
    none: {
      type: 'conclusion',
      title: 'These logs show no temporary profile',
      text: 'Check that this is the host and the time. Profile Management also has a log of its own, which policy turns on.',
      next: null,
    },
  },
} satisfies Wizard;
