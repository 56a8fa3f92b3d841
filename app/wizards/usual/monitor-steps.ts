// The steps with which every wizard that asks Monitor begins.

import type { Branch, ConclusionStep, EvidenceStep, RunStep } from '../../core/wizards/wizard';

export const conclusion = (title: string, text: string, next: string | null = null): ConclusionStep => ({
  type: 'conclusion',
  title,
  text,
  next,
});

const findings = [
  'monitor-slow-logon',
  'connection-failure',
  'session-drops',
  'high-round-trip',
  'common-factor',
  'worse-since',
  'machine-failures',
];

/** `topic` is the finding that answers the wizard's question. */
export const monitorSteps = (
  topic: string,
  branches: Branch[],
  skipTo?: string,
): { site: EvidenceStep; monitor: RunStep } => ({
  site: {
    type: 'evidence',
    title: 'Choose the site and the user',
    text: 'Citrix Monitor knows every session of the last days. Without a user, it shows what the affected ones share.',
    takes: 'hosts',
    isOfSite: true,
    questions: [
      { parameter: 'user', label: 'User', hint: 'Empty for everyone' },
      { parameter: 'since', label: 'Since', hint: '7d, 8h or 2026-03-02' },
    ],
    samples: ['monitor-user', 'monitor-week'],
    ...(skipTo && { skipTo }),
    next: 'monitor',
  },
  monitor: {
    type: 'run',
    title: 'Ask Monitor',
    text: 'This reads its sessions and failures, and changes nothing.',
    on: ['site'],
    probes: [{ id: 'monitor' }],
    parameters: ['user', 'since'],
    branches,
    despite: findings.filter((id) => id !== topic),
  },
});

/** For a common factor or a change that bears on this wizard's question. Each has its own remedy. */
export const onCause = (next: string, remedy: string): Branch[] =>
  ['worse-since', 'common-factor'].map((finding) => ({ finding, outcome: 'problem', remedy, isAny: true, next }));
