import type { Wizard } from '../core/wizards/wizard';
import { onProblem, onRemedy } from '../core/wizards/wizard';
import { conclusion, monitorSteps, onCause } from './usual/monitor-steps';

const failure = 'connection-failure';

export default {
  id: 'cannot-launch',
  symptom: 'A user cannot start an app or desktop',
  description: 'See why the broker says it failed, and run the check that follows.',
  keywords:
    'start launch failure unable to connect timeout resource unavailable no machine desktop app published icon nothing happens connection to server failed status 1030 1110 unknown client error no server',
  first: 'site',
  steps: {
    ...monitorSteps(failure, [
      ...onCause('shared', 'compare-failed-connections'),
      ...onRemedy('path', failure, 'check-ica-path'),
      ...onRemedy('vda', failure, 'check-failing-vda'),
      ...onRemedy('capacity', failure, 'check-group-capacity', 'check-citrix-licences'),
      ...onProblem('setting', failure),
      { finding: failure, outcome: 'ok', next: 'none' },
    ]),
    shared: conclusion('The failures have something in common', 'The finding names it. Select it for the remedy.'),
    path: conclusion(
      'The client does not reach the VDA',
      'The broker chose a machine, and the connection never arrived there. Look at the gateway, its STAs and the firewall.',
    ),
    vda: conclusion('The VDA did not accept the session', 'The button under the finding checks that machine.'),
    capacity: conclusion(
      'The site had no machine or licence for the user',
      'The button under the finding checks the site as it is now.',
    ),
    setting: conclusion('A setting blocked the launch', 'The finding says which limit or rule it was.'),
    none: conclusion(
      'The broker saw no failure',
      'Then it fails before the broker is asked, at StoreFront or the gateway, or after the logon, in the application. There is a wizard for each.',
    ),
  },
} satisfies Wizard;
