import type { Wizard } from '../core/wizards/wizard';
import { onProblem } from '../core/wizards/wizard';

export default {
  id: 'after-update',
  symptom: 'It broke after an update',
  description: 'Compare a broken host with a working one or with its own past, and see what came before each error.',
  keywords:
    'what changed patch Tuesday installed yesterday since worked before drift difference broke broken stopped working',
  first: 'sides',
  steps: {
    sides: {
      type: 'sides',
      title: 'Choose a working host and a broken one',
      text: 'As the working one, choose a host without the update, or an earlier snapshot of the probes inventory and events.',
      hints: { baseline: 'It works', candidate: 'It is broken' },
      next: 'compare',
    },
    compare: {
      type: 'run',
      title: 'Compare them',
      text: 'This lists what each has installed and set, and reads their event logs. It changes nothing.',
      probes: [{ id: 'inventory' }, { id: 'events' }],
      branches: [
        ...onProblem('errors', 'new-error'),
        ...onProblem('risky', 'risky-change'),
        { finding: 'inventory-change', outcome: 'ok', next: 'no-error' },
      ],
      despite: ['recurring-error', 'app-crash'],
    },
    errors: {
      type: 'conclusion',
      title: 'The broken host logs errors that the working one does not',
      text: 'Open the result. Under "Errors and crashes", each host’s timeline shows what was installed just before the first of them. That is only a possible cause: undo it on a test machine to be sure.',
      next: null,
    },
    risky: {
      type: 'conclusion',
      title: 'Something that sessions depend on is gone, older or switched off',
      text: 'Fix that first, and then try again.',
      next: null,
    },
    'no-error': {
      type: 'conclusion',
      title: 'The broken side logs no new error',
      text: 'If anything differs, undo one thing at a time on a test machine, starting at the top of the list. If nothing does, the change was elsewhere: a server, the network or the user’s profile.',
      next: null,
    },
  },
} satisfies Wizard;
