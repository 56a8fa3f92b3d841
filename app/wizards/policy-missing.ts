import type { Wizard } from '../core/wizards/wizard';
import { onRemedy } from '../core/wizards/wizard';

export default {
  id: 'policy-missing',
  symptom: 'A policy does not apply',
  description: 'Look for Group Policy’s errors, and then compare GPOs and values with a host where it works.',
  keywords:
    'GPO Group Policy gpupdate preference Citrix policy Registry.pol SYSVOL 1058 1030 1053 1054 1129 1085 4098 applying mapped drives mapping missing printers settings',
  first: 'hosts',
  steps: {
    hosts: {
      type: 'evidence',
      title: 'Choose the hosts or their logs',
      text: 'Choose the host on which the policy is missing, or its System and Application logs.',
      takes: 'both',
      samples: ['unread-gpo', 'quiet-week'],
      questions: [{ parameter: 'since', label: 'Since', hint: '7d, 8h or 2026-03-02 09:30' }],
      next: 'check',
    },
    check: {
      type: 'run',
      title: 'Look for Group Policy’s errors',
      text: 'This reads the event logs, and changes nothing.',
      on: ['hosts'],
      probes: [{ id: 'events' }],
      parameters: ['since'],
      branches: [
        ...onRemedy('domain', 'recurring-error', 'policy-needs-domain', 'mend-machine-account'),
        ...onRemedy('gpo', 'recurring-error', 'mend-gpo'),
        ...onRemedy('extension', 'recurring-error', 'mend-extension', 'mend-preference'),
        ...onRemedy('domain', 'recurring-error', 'reach-domain'),
        { finding: 'recurring-error', outcome: 'ok', next: 'no-error' },
      ],
      unknown: 'unsure',
    },
    domain: {
      type: 'conclusion',
      title: 'Group Policy could not reach the domain',
      text: 'Until it can, the host keeps the policies that it had. On a pooled machine those are the master image’s.',
      next: null,
    },
    gpo: {
      type: 'conclusion',
      title: 'A GPO cannot be read',
      text: 'One unreadable GPO can hold up the others. The event gives its path and the domain controller.',
      next: null,
    },
    extension: {
      type: 'conclusion',
      title: 'The GPO arrives, but part of it fails',
      text: 'The finding names the extension or the preference item, and gives the error.',
      next: null,
    },
    'no-error': {
      type: 'conclusion',
      title: 'Group Policy logs no error',
      text: 'The GPO may then be out of scope, filtered out or overruled. A comparison with a host where it works shows which.',
      next: 'sides',
    },
    unsure: {
      type: 'conclusion',
      title: 'No Group Policy error shows in what was read',
      text: 'See below for other problems, and for what could not be read. A comparison with a host where the policy works is the next step.',
      next: 'sides',
    },
    sides: {
      type: 'sides',
      title: 'Compare with a host where it applies',
      text: 'Two .reg exports of the policy’s key will do too, also of a user’s. So will the GPO’s own Registry.pol as the baseline.',
      hints: { baseline: 'It applies here', candidate: 'It is missing here' },
      next: 'compare',
      skipTo: null,
    },
    compare: {
      type: 'run',
      title: 'Compare the GPOs and their values',
      text: 'This lists the computer’s GPOs, and the values that they and Citrix policy have set.',
      probes: [{ id: 'inventory' }],
      branches: [
        { finding: 'policy-change', outcome: 'ok', next: 'differs' },
        { finding: 'inventory-change', outcome: 'ok', next: 'same' },
      ],
      despite: ['risky-change', 'recurring-error', 'app-crash', 'new-error'],
    },
    differs: {
      type: 'conclusion',
      title: 'The two have different GPOs or values',
      text: 'A GPO that one lacks is out of scope there: check the OU, the security filter and the WMI filter. With the same GPOs, a later one overrules the value.',
      next: null,
    },
    same: {
      type: 'conclusion',
      title: 'The two have the same GPOs and values',
      text: 'Then look at the user’s side: run "gpresult /h" in their session, and check loopback processing. Citrix policies reach a VDA when it registers and at logon.',
      next: null,
    },
  },
} satisfies Wizard;
