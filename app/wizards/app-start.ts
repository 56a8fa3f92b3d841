import { onNoFault, onProblem, type Wizard } from '../core/wizards/wizard';

export default {
  id: 'app-start',
  symptom: 'An application fails to start',
  description: 'Find a runtime from an App-V package, a missing DLL or a refusal.',
  keywords:
    'R6034 msvcr80 winsxs Visual C++ crash access denied 0xc0000135 0xc0000022 0xc0000005 side-by-side missing DLL was not found application unable to start correctly runtime error',
  first: 'record',
  steps: {
    record: {
      type: 'evidence',
      title: 'Record the launch',
      text: 'Run Process Monitor while the application starts, and close its error before you stop. For App-V, you can choose the host instead.',
      takes: 'both',
      samples: ['app-runtime', 'app-healthy'],
      next: 'read',
    },
    read: {
      type: 'run',
      title: 'See which DLLs were loaded or not found',
      text: 'On a host, this lists the App-V packages.',
      on: ['record'],
      probes: [{ id: 'app-v' }],
      branches: [
        ...onProblem('runtime', 'packaged-runtime'),
        ...onProblem('dll', 'dll-not-found'),
        ...onProblem('denied', 'denied-before-exit'),
        ...onProblem('crash', 'app-crash'),
        ...onProblem('hive', 'large-package-hive'),
        onNoFault('nothing'),
      ],
      despite: ['trace-time'],
    },
    runtime: {
      type: 'conclusion',
      title: 'The package carries its own runtime',
      text: 'That is the cause of R6034. Take its winsxs folder out.',
      next: null,
    },
    dll: {
      type: 'conclusion',
      title: 'A DLL was never found',
      text: 'Open the result for the folders that were searched.',
      next: null,
    },
    denied: {
      type: 'conclusion',
      title: 'It was refused, and then ended',
      text: 'Check the permissions on what it asked for.',
      next: null,
    },
    crash: {
      type: 'conclusion',
      title: 'It crashed',
      text: 'Select the finding for its exit code and its last calls. The Application log’s event 1000 names the module.',
      next: null,
    },
    hive: {
      type: 'conclusion',
      title: 'A package’s hive is large',
      text: 'Its first launch waits for that to be loaded.',
      next: null,
    },
    nothing: {
      type: 'conclusion',
      title: 'None of these causes was found',
      text: 'If the trace has process events and covers the failure, compare it with one of a launch that works.',
      next: null,
    },
  },
} satisfies Wizard;
