import type { Wizard } from '../core/wizards/wizard';

const account = ['account', 'allow-http'];

export default {
  id: 'slow-lists',
  symptom: 'Application lists are slow',
  description: 'Find whether a controller, its database, its load or StoreFront is the cause.',
  keywords:
    'broker XML enumeration StoreFront unspecified 4003 cannot complete your request there are no apps or desktops available to you at this time icons empty missing apps spinning',
  first: 'controllers',
  steps: {
    controllers: {
      type: 'evidence',
      title: 'Choose the controllers',
      text: 'StoreFront waits for the slowest site, so choose those of every site. With an account, the watch lists that user’s applications, which shows more.',
      takes: 'hosts',
      questions: [
        { parameter: 'seconds', label: 'Seconds to watch', hint: '120', isNumber: true },
        { parameter: 'account', label: 'Account', hint: 'Optional: DOMAIN\\user' },
        {
          parameter: 'allow-http',
          label: 'Allow its password over plain HTTP',
          hint: 'Anyone on the way could read it',
          isSwitch: true,
        },
      ],
      next: 'watch',
    },
    watch: {
      type: 'run',
      title: 'Watch them',
      text: 'Each gets one request a second. Do this while the lists are slow.',
      on: ['controllers'],
      probes: [{ id: 'broker-watch' }, { id: 'broker' }],
      parameters: ['seconds', ...account],
      branches: [
        { finding: 'local-host-cache', outcome: 'problem', subjects: ['active', 'forced'], next: 'outage' },
        { finding: 'broker-error', outcome: 'problem', next: 'failing' },
        { finding: 'slow-broker', outcome: 'problem', next: 'slow' },
        { finding: 'slow-broker', outcome: 'ok', next: 'website' },
      ],
      unknown: 'unseen',
    },
    outage: {
      type: 'conclusion',
      title: 'The site runs on Local Host Cache',
      text: 'One controller then does the work of all. Restore the connection to the database.',
      next: null,
    },
    failing: {
      type: 'conclusion',
      title: 'A controller fails requests',
      text: 'StoreFront waits for it before it tries the next. Take it out of the store’s list until it is healthy. If it fails only at busy times, find its limit on a test controller.',
      next: 'test',
    },
    slow: {
      type: 'conclusion',
      title: 'A controller answers slowly',
      text: 'Stalls of 20 s point to the database. If it is slow only at busy times, find its limit on a test controller.',
      next: 'test',
    },
    unseen: {
      type: 'conclusion',
      title: 'No controller could be watched',
      text: 'The errors above say why. If the XML service is not on port 80, add the controller as name:port or as https://name.',
      next: null,
    },
    website: {
      type: 'evidence',
      title: 'Try StoreFront',
      text: 'This logs on and lists the applications, with the same account, and launches nothing.',
      takes: 'nothing',
      address: { label: 'The website', hint: 'https://storefront/Citrix/StoreWeb' },
      next: 'list',
      skipTo: 'test',
    },
    list: {
      type: 'run',
      title: 'Time each step',
      text: 'The logon and the list are timed apart.',
      on: ['website'],
      probes: [{ id: 'launch-check' }],
      parameters: account,
      branches: [
        { finding: 'slow-list', outcome: 'problem', next: 'storefront' },
        { finding: 'slow-list', outcome: 'ok', next: 'quick' },
      ],
      unknown: 'unlisted',
    },
    storefront: {
      type: 'conclusion',
      title: 'StoreFront is slow',
      text: 'Look for a dead controller or site in the store’s list, an enumeration DLL, and tracing that was left on.',
      next: null,
    },
    quick: {
      type: 'conclusion',
      title: 'Lists are quick just now',
      text: 'Then it is load, or the browser: a synchronous request in the script holds the page too. A ramp shows how much load a controller takes.',
      next: 'test',
    },
    unlisted: {
      type: 'conclusion',
      title: 'No list came',
      text: 'The result says at which step it failed.',
      next: 'test',
    },
    test: {
      type: 'evidence',
      title: 'Find a test controller’s limit',
      text: 'The ramp loads it until it slows or fails. Skip this unless you have one that no user depends on.',
      takes: 'nothing',
      address: { label: 'The test controller', hint: 'name, name:port or https://name' },
      questions: [
        { parameter: 'top', label: 'The most requests at once', hint: '200', isNumber: true },
        { parameter: 'hold', label: 'Seconds at each level', hint: '5', isNumber: true },
      ],
      next: 'ramp',
      skipTo: null,
    },
    ramp: {
      type: 'run',
      title: 'Ramp it up',
      text: 'It stops by itself at errors or slow answers.',
      on: ['test'],
      probes: [{ id: 'broker-ramp' }],
      parameters: ['top', 'hold', ...account],
      branches: [
        { finding: 'load-errors', outcome: 'problem', next: 'limit' },
        { finding: 'response-target', outcome: 'problem', next: 'limit' },
        { finding: 'response-target', outcome: 'ok', next: 'no-limit' },
      ],
      unknown: 'unseen',
    },
    limit: {
      type: 'conclusion',
      title: 'This is the controller’s limit',
      text: 'Set it against the counter Citrix XML Service, Concurrent Transactions at your busiest time. More processors raise it, and so do more controllers.',
      next: null,
    },
    'no-limit': {
      type: 'conclusion',
      title: 'The ramp found no limit',
      text: 'The controller takes at least this load.',
      next: null,
    },
  },
} satisfies Wizard;
