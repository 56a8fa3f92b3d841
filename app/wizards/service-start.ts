import { onProblem, type Wizard } from '../core/wizards/wizard';

export default {
  id: 'service-start',
  symptom: 'A Citrix service won’t start',
  description: 'Check Network Service’s rights on the Citrix keys, and who may control the PVS Stream service.',
  keywords: 'IMA IMAService MFCOM registry permissions console restart access denied event 7000 7024 stopped',
  first: 'hosts',
  steps: {
    hosts: {
      type: 'evidence',
      title: 'Choose the hosts',
      text: 'Choose the one that fails, and one of the same kind that works.',
      takes: 'both',
      samples: ['keys-reset', 'keys-healthy', 'stream-refused', 'stream-healthy'],
      next: 'check',
    },
    check: {
      type: 'run',
      title: 'Read the permissions',
      text: 'No value under the keys is read.',
      on: ['hosts'],
      probes: [{ id: 'citrix-keys' }, { id: 'pvs-server' }],
      branches: [
        ...onProblem('keys', 'key-rights'),
        ...onProblem('stream', 'stream-control'),
        ...['key-rights', 'stream-control'].map((finding) => ({ finding, outcome: 'ok' as const, next: 'allowed' })),
      ],
      despite: ['slow-boot', 'pvs-burst', 'pvs-mtu'],
      unknown: 'unread',
    },
    keys: {
      type: 'conclusion',
      title: 'Network Service is missing permissions',
      text: 'Open the finding for a script that saves the permissions, and then restores the missing ones.',
      next: null,
    },
    stream: {
      type: 'conclusion',
      title: 'The other PVS servers may not control the service',
      text: 'Open the finding for a script that lets them.',
      next: null,
    },
    allowed: {
      type: 'conclusion',
      title: 'The permissions are correct',
      text: 'Record the service’s start with Process Monitor, and take the trace to "An application fails to start".',
      next: null,
    },
    unread: {
      type: 'conclusion',
      title: 'The permissions could not be read',
      text: 'Try an administrator’s account, or a collector.',
      next: null,
    },
  },
} satisfies Wizard;
