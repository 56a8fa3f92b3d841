import { onProblem, type Wizard } from '../core/wizards/wizard';

export default {
  id: 'image-checks',
  symptom: 'Event logs vanish, or printers won’t import',
  description: 'Check a PVS or MCS image for two faults that affect every machine made from it.',
  keywords: 'non-persistent reboot write cache PrintBRM KB3170455 driver gone empty cleared',
  first: 'hosts',
  steps: {
    hosts: {
      type: 'evidence',
      title: 'Choose a machine',
      text: 'Choose one that was made from the image.',
      takes: 'both',
      samples: ['image-logs', 'image-printers', 'image-healthy'],
      questions: [
        {
          parameter: 'printbrm',
          label: 'It imports printers with PrintBRM',
          hint: 'Its own tasks and start-up scripts are searched anyway',
          isSwitch: true,
        },
      ],
      next: 'check',
    },
    check: {
      type: 'run',
      title: 'Check it',
      text: 'This reads each log’s path and the installed updates.',
      on: ['hosts'],
      probes: [{ id: 'image' }],
      parameters: ['printbrm'],
      branches: [
        ...onProblem('logs', 'volatile-event-logs'),
        ...onProblem('printers', 'printbrm-blocked'),
        { finding: 'volatile-event-logs', outcome: 'ok', next: 'sound' },
      ],
      unknown: 'unread',
    },
    logs: {
      type: 'conclusion',
      title: 'The logs are on a drive that is discarded',
      text: 'Open the finding for a script that moves them all.',
      next: null,
    },
    printers: {
      type: 'conclusion',
      title: 'A security fix blocks the drivers',
      text: 'Keep the fix. Open the finding for how to import with it.',
      next: null,
    },
    sound: {
      type: 'conclusion',
      title: 'The image has neither fault',
      text: 'Check again after its next update.',
      next: null,
    },
    unread: {
      type: 'conclusion',
      title: 'The machine could not be checked',
      text: 'Try an administrator’s account, or a collector.',
      next: null,
    },
  },
} satisfies Wizard;
