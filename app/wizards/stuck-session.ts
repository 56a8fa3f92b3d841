import type { Wizard } from '../core/wizards/wizard';
import { onProblem } from '../core/wizards/wizard';

export default {
  id: 'stuck-session',
  symptom: 'Users cannot reconnect, or a session is stuck',
  description: 'Find out whether it is the session, its machine, the delivery group or the site.',
  keywords:
    'hidden ghost hung reconnect second session no desktop available maintenance capacity logoff logging off cannot log off',
  first: 'site',
  steps: {
    site: {
      type: 'evidence',
      title: 'Choose a controller, or exports',
      text: 'Choose a delivery controller, or files of Get-BrokerSession and Get-BrokerMachine.',
      takes: 'both',
      isOfSite: true,
      samples: ['site'],
      next: 'check',
    },
    check: {
      type: 'run',
      title: 'Read the site',
      text: 'This reads its sessions and machines, and changes nothing.',
      on: ['site'],
      probes: [{ id: 'site' }],
      branches: [
        ...onProblem('broker', 'site-database', 'controller-state'),
        ...onProblem('session', 'stuck-session'),
        ...onProblem('machine', 'machine-unregistered'),
        ...onProblem('capacity', 'group-no-capacity', 'machine-load'),
        { finding: 'stuck-session', outcome: 'ok', next: 'none' },
      ],
    },
    broker: {
      type: 'conclusion',
      title: 'The site itself has a problem',
      text: 'Fix the controller or its database first. Until then, what it says of sessions may be out of date.',
      next: null,
    },
    session: {
      type: 'conclusion',
      title: 'A session is stuck or hidden',
      text: 'The findings name the user and the machine. If that is not your user, look for their machine among the unregistered ones.',
      next: null,
    },
    machine: {
      type: 'conclusion',
      title: 'A machine is unregistered',
      text: 'The broker cannot reconnect a user to a session on it. The wizard for a VDA that does not register checks its side.',
      next: null,
    },
    capacity: {
      type: 'conclusion',
      title: 'No machine is available for the user',
      text: 'The machines are full, in maintenance mode or closed to logons. The finding says which.',
      next: null,
    },
    none: {
      type: 'conclusion',
      title: 'The broker sees no stuck session',
      text: 'Try a launch from StoreFront next. If only users outside are affected, look at the gateway and its STAs.',
      next: null,
    },
  },
} satisfies Wizard;
