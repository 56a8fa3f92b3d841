import type { Wizard } from '../core/wizards/wizard';
import { onProblem } from '../core/wizards/wizard';
import { conclusion, monitorSteps, onCause } from './usual/monitor-steps';

export default {
  id: 'disconnects',
  symptom: 'Sessions disconnect',
  description: 'Count the disconnects, and find the gateway, client or machine that they share.',
  keywords: 'dropped kicked out connection interrupted reconnecting network dropping session reliability thrown off',
  first: 'site',
  steps: {
    ...monitorSteps('session-drops', [
      ...onCause('shared', 'compare-disconnects'),
      ...onProblem('often', 'session-drops'),
      { finding: 'session-drops', outcome: 'ok', next: 'none' },
    ]),
    shared: conclusion('The disconnects have something in common', 'The finding names it. Select it for the remedy.'),
    often: conclusion(
      'Connections are often interrupted',
      'If this is one user, go back and leave the name empty, to see whether others have it too. If they do not, it is that user’s network.',
    ),
    none: conclusion(
      'Monitor shows few disconnects',
      'It does not see a short break that Session Reliability bridges, and an idle time-out does not count here. If the screen freezes, try the wizard for a session that lags.',
    ),
  },
} satisfies Wizard;
