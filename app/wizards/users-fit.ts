import type { Wizard } from '../core/wizards/wizard';

export default {
  id: 'users-fit',
  symptom: 'How many users fit?',
  description: 'Work out the users on a host, and the hosts that you need, from real load.',
  keywords: 'capacity sizing counters perfmon density per server host more hosts needed',
  first: 'limits',
  steps: {
    limits: {
      type: 'evidence',
      title: 'Set the limits',
      text: 'Logons slow down well before the CPU is full, so leave some spare.',
      takes: 'nothing',
      questions: [
        { parameter: 'cpu-ceiling', label: 'CPU ceiling, in percent', hint: '80', isNumber: true },
        { parameter: 'response-target', label: 'Response target, in ms', hint: '5000', isNumber: true },
        { parameter: 'total-users', label: 'Users in all', hint: 'Optional', isNumber: true },
      ],
      next: 'logs',
    },
    logs: {
      type: 'evidence',
      title: 'Add the load',
      text: 'Add counter logs of a working day, or the results of a load test. This command logs what is needed, under the counters’ English names. Or choose hosts to sample now, which shows only the load of the moment.',
      commands: [
        'typeperf "\\Processor(_Total)\\% Processor Time" "\\Terminal Services\\Active Sessions" -si 60 -sc 1440 -o day.csv',
      ],
      takes: 'both',
      next: 'size',
    },
    size: {
      type: 'run',
      title: 'Work out the cost of a user',
      text: 'Hosts are sampled for half an hour. Files are read at once.',
      on: ['logs'],
      probes: [{ id: 'counters', parameters: { seconds: '1860', interval: '15' } }],
      thresholds: ['cpu-ceiling', 'response-target', 'total-users'],
      branches: [
        { finding: 'low-memory', outcome: 'problem', next: 'other-limit' },
        { finding: 'slow-disk', outcome: 'problem', next: 'other-limit' },
        { finding: 'high-ready-time', outcome: 'problem', next: 'other-limit' },
        { finding: 'load-errors', outcome: 'problem', next: 'by-response' },
        { finding: 'response-target', outcome: 'problem', next: 'by-response' },
        { finding: 'users-per-host', outcome: 'problem', next: 'by-cpu' },
        { finding: 'users-per-host', outcome: 'ok', next: 'by-cpu' },
        { finding: 'response-target', outcome: 'ok', next: 'no-limit' },
      ],
      despite: ['high-cpu'],
      unknown: 'unsized',
    },
    'by-cpu': {
      type: 'conclusion',
      title: 'The CPU sets the limit',
      text: 'Add a host or two for failures and maintenance. If the figure is extrapolated, fill one host to it before you rely on it.',
      next: null,
    },
    'by-response': {
      type: 'conclusion',
      title: 'Response time sets the limit',
      text: 'Stay below the last load within the target, and below the knee if that comes first.',
      next: null,
    },
    'other-limit': {
      type: 'conclusion',
      title: 'Something else runs out before the CPU',
      text: 'Memory, storage or the hypervisor is already past its limit at this load, so a figure from the CPU would be too high. Fix that first.',
      next: null,
    },
    'no-limit': {
      type: 'conclusion',
      title: 'The test did not reach a limit',
      text: 'At least its highest load fits. Ramp further to find the limit.',
      next: null,
    },
    unsized: {
      type: 'conclusion',
      title: 'This evidence does not show the cost of a user',
      text: 'It needs the CPU and the number of users together for half an hour or more, below saturation. Go back and add a log of a working day.',
      next: null,
    },
  },
} satisfies Wizard;
