import type { Wizard } from '../core/wizards/wizard';
import { onProblem } from '../core/wizards/wizard';
import { conclusion, monitorSteps, onCause } from './usual/monitor-steps';

export default {
  id: 'session-lag',
  symptom: 'The session lags',
  description: 'See the round trip, and whether it is one user, a gateway or a machine.',
  keywords: 'high latency RTT typing delay sluggish freeze slow mouse keyboard choppy laggy frozen',
  first: 'site',
  steps: {
    ...monitorSteps('high-round-trip', [
      ...onCause('shared', 'compare-round-trips'),
      ...onProblem('high', 'high-round-trip'),
      { finding: 'high-round-trip', outcome: 'ok', next: 'none' },
    ]),
    shared: conclusion(
      'The lagging sessions have something in common',
      'The finding names it. Select it for the remedy.',
    ),
    high: conclusion(
      'The round trip is high',
      'It is the network’s delay and the VDA’s together. Sample the VDA’s load: if that is low, it is the network.',
    ),
    none: conclusion(
      'The round trip is usually fine',
      'A user’s chart shows whether it was high at times. If it was not, the application or its server is slow, and a Process Monitor trace shows where.',
    ),
  },
} satisfies Wizard;
