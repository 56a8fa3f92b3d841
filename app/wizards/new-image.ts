import type { Branch, Wizard } from '../core/wizards/wizard';
import { onProblem } from '../core/wizards/wizard';

const branches: Branch[] = [
  ...onProblem('errors', 'new-error'),
  ...onProblem('risky', 'risky-change'),
  ...onProblem(
    'slower',
    'slower-logon',
    'slower-registry',
    'slower-cpu',
    'kernel-cost',
    'slower-files',
    'slower-candidate',
  ),
  { finding: 'inventory-change', outcome: 'ok', next: 'safe' },
];

/** What both images have is no reason against the new one. */
const despite = ['recurring-error', 'app-crash', 'slow-logon', 'power-plan'];

export default {
  id: 'new-image',
  symptom: 'Is the new image safe?',
  description: 'Compare old and new hosts on one page: what differs, new errors, logon time and benchmarks.',
  keywords: 'master image vDisk version rollout change board test MCS PVS upgrade release golden',
  first: 'sides',
  steps: {
    sides: {
      type: 'sides',
      title: 'Choose the old and the new',
      text: 'Choose hosts of each image on which users have worked. With two or more a side, the result also applies to similar hosts. A snapshot can stand in for a side.',
      hints: { baseline: 'The old image', candidate: 'The new image' },
      next: 'full',
    },
    full: {
      type: 'run',
      title: 'Compare them, with benchmarks',
      text: 'This lists what each has, reads their errors and logons, and runs two short benchmarks on one host at a time. Skip it to compare without the benchmarks.',
      probes: [
        { id: 'inventory' },
        { id: 'events' },
        { id: 'logons' },
        { id: 'registry-benchmark' },
        { id: 'system-benchmark' },
      ],
      branches,
      despite,
      skipTo: 'gentle',
    },
    gentle: {
      type: 'run',
      title: 'Compare them, without benchmarks',
      text: 'This lists what each has, and reads their errors and logons. It changes nothing.',
      probes: [{ id: 'inventory' }, { id: 'events' }, { id: 'logons' }],
      branches,
      despite,
    },
    errors: {
      type: 'conclusion',
      title: 'Not yet: the new image logs errors that the old one does not',
      text: 'Open the result for one page of what differs, the new errors and the timings, and share it with the change board. The changes at the top of the list are the first suspects.',
      next: null,
    },
    risky: {
      type: 'conclusion',
      title: 'Not yet: something that sessions depend on is gone, older or switched off',
      text: 'If that was intended, say so in the notes. Open the result, and share it with the change board.',
      next: null,
    },
    slower: {
      type: 'conclusion',
      title: 'Not yet: the new image is slower',
      text: 'The result gives each timing with its interval, beside what differs. Open it, and share it with the change board.',
      next: null,
    },
    safe: {
      type: 'conclusion',
      title: 'No problem was found in the new image',
      text: 'It logs no new error, and no timing is worse. That covers only what was done on these hosts. Open the result, and share it with the change board as one page.',
      next: null,
    },
  },
} satisfies Wizard;
