import type { Wizard } from '../core/wizards/wizard';
import { onProblem, onRemedy } from '../core/wizards/wizard';

export default {
  id: 'crashes',
  symptom: 'An application or the spooler crashes',
  description: 'Find the faulting module, and what was installed just before the first crash.',
  keywords:
    'crash hang not responding faulting module spoolsv print spooler printer driver 1000 1002 7031 7034 has stopped working closes printing stops',
  first: 'hosts',
  steps: {
    hosts: {
      type: 'evidence',
      title: 'Choose the hosts or their logs',
      text: 'Choose the hosts on which it crashes, or both their Application and System logs. The first has the crashes, and the second most of the changes.',
      takes: 'both',
      samples: ['spooler-crashes', 'quiet-week'],
      questions: [{ parameter: 'since', label: 'Since', hint: '7d, 8h or 2026-03-02 09:30' }],
      next: 'check',
    },
    check: {
      type: 'run',
      title: 'Read the crashes and the changes',
      text: 'Crashes are grouped by program and module, and set beside what was installed.',
      on: ['hosts'],
      probes: [{ id: 'events' }],
      parameters: ['since'],
      branches: [
        {
          finding: 'app-crash',
          outcome: 'problem',
          subjects: ['spoolsv.exe', 'PrintIsolationHost.exe', 'splwow64.exe', 'CpSvc.exe'],
          next: 'printer-driver',
        },
        ...onProblem('program', 'app-crash'),
        ...onRemedy('service', 'recurring-error', 'mend-crashing-service', 'mend-crash'),
        ...onRemedy('memory', 'recurring-error', 'find-memory-user'),
        { finding: 'recurring-error', outcome: 'ok', next: 'none' },
      ],
    },
    'printer-driver': {
      type: 'conclusion',
      title: 'Printing crashes, which is nearly always a printer driver',
      text: 'The faulting module is usually one of that driver’s files. Update or remove the driver, or run it isolated. Next you can compare this host with one that prints.',
      next: 'sides',
    },
    program: {
      type: 'conclusion',
      title: 'A program crashes or hangs',
      text: 'If the faulting module is another product’s, that product is the first suspect. Next you can compare this host with one on which it works.',
      next: 'sides',
    },
    service: {
      type: 'conclusion',
      title: 'A service or a .NET program crashes, and the module is not in these logs',
      text: 'Go back and add the Application log, whose event 1000 names the faulting module.',
      next: null,
    },
    memory: {
      type: 'conclusion',
      title: 'No crash is logged, but the host ran short of memory',
      text: 'Programs can then end without a trace. The event lists the largest processes.',
      next: null,
    },
    none: {
      type: 'conclusion',
      title: 'These logs show no crash',
      text: 'A program that ends by itself logs none. Record it with Process Monitor, and take the trace to "An application fails to start".',
      next: null,
    },
    sides: {
      type: 'sides',
      title: 'Compare with a host that works',
      text: 'An earlier snapshot of the same host’s inventory will do too.',
      hints: { baseline: 'It works here', candidate: 'It crashes here' },
      next: 'compare',
      skipTo: null,
    },
    compare: {
      type: 'run',
      title: 'Compare what is installed',
      text: 'Printer drivers, filter drivers and security software come first.',
      probes: [{ id: 'inventory' }],
      branches: [{ finding: 'inventory-change', outcome: 'ok', next: 'differs' }],
      despite: ['risky-change', 'recurring-error', 'app-crash', 'new-error', 'slower-logon', 'slow-logon'],
    },
    differs: {
      type: 'conclusion',
      title: 'See how the two hosts differ',
      text: 'Undo one difference at a time on a test machine, starting at the top. If nothing differs, look at the users’ own printers, add-ins and documents.',
      next: null,
    },
  },
} satisfies Wizard;
