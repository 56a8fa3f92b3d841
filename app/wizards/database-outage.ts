import { onProblem, type Wizard } from '../core/wizards/wizard';

export default {
  id: 'database-outage',
  symptom: 'The site database went down',
  description: 'See how long users were affected, and whether Local Host Cache is ready for the next outage.',
  keywords:
    'SQL Local Host Cache LHC outage Cloud Connector sync event 504 505 1200 1201 3500 3501 3502 3503 3504 3508 4003 4012 offline lost connection',
  first: 'hosts',
  steps: {
    hosts: {
      type: 'evidence',
      title: 'Choose the site’s machines',
      text: 'Choose every controller or Cloud Connector, StoreFront, and some VDAs, or their event logs. Add the snapshot of a broker watch if you have one.',
      takes: 'both',
      samples: ['outage', 'outage-healthy'],
      questions: [{ parameter: 'since', label: 'Since', hint: '7d' }],
      next: 'read',
    },
    read: {
      type: 'run',
      title: 'Put their events on one timeline',
      text: 'This also reads the controllers’ services, and which of them the stores list.',
      on: ['hosts'],
      probes: [{ id: 'citrix-events' }, { id: 'broker' }, { id: 'storefront' }],
      parameters: ['since'],
      branches: [
        ...onProblem('outage', 'database-outage'),
        ...onProblem('unready', 'config-sync', 'controller-not-listed', 'local-host-cache', 'broker-service'),
        { finding: 'database-outage', outcome: 'ok', next: 'ready' },
      ],
      unknown: 'no-controller',
    },
    outage: {
      type: 'conclusion',
      title: 'The database was lost',
      text: 'The timeline shows how long users had no broker. Any other finding is something to fix before the next outage.',
      next: null,
    },
    unready: {
      type: 'conclusion',
      title: 'No outage, but the site is not ready for one',
      text: 'Local Host Cache would not work in its current state.',
      next: null,
    },
    ready: {
      type: 'conclusion',
      title: 'No outage was logged',
      text: 'Nothing that was read would keep Local Host Cache from working. Only a forced outage proves that it does.',
      next: null,
    },
    'no-controller': {
      type: 'conclusion',
      title: 'No controller’s log was read',
      text: 'Go back, and add a controller or its Application log.',
      next: null,
    },
  },
} satisfies Wizard;
