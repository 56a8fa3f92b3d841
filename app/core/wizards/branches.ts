// Where a wizard goes next. No wizard can reach a healthy conclusion past a problem or a gap.

import { isProblem } from '../judging/check';
import { originSentences, shortOrigins } from '../judging/verdict';
import { byUrgency, type Finding, isGap } from '../report/finding';
import { type FollowUpRun, runOf } from '../report/follow-up';
import { formatPhrase } from '../report/format';
import { joined } from '../report/phrase';
import type { Report } from '../report/report';
import type { RunAnswer } from './wizard';
import {
  type Answer,
  type Branch,
  type ConclusionStep,
  currentStepId,
  type Next,
  type RunStep,
  type Trail,
  type Wizard,
  type WizardStep,
} from './wizard';

const doubts = {
  other: {
    title: 'Something else is wrong',
    text: 'The fault that this step looks for was not found, but another one was. Select its finding for the remedy.',
  },
  unread: {
    title: 'Not everything could be checked',
    text: 'No fault was found in what was checked, but the rest could still have one. See below for what is missing, then go back and run this again.',
  },
};
type Doubt = keyof typeof doubts;

const doubtId = (stepId: string, doubt: Doubt): string => `${stepId}:${doubt}`;

const isHealthy = ({ outcome }: Branch): boolean => outcome !== 'problem';

function matches({ finding, outcome, subjects, remedy, isAny }: Branch, sorted: Finding[]): boolean {
  if (finding === undefined) return sorted.length > 0;
  return sorted
    .filter((one) => one.id === finding && one.outcome === outcome)
    .slice(0, isAny ? undefined : 1)
    .some((one) => (subjects?.includes(one.subject?.value ?? '') ?? true) && (!remedy || remedy === one.remedy?.id));
}

function doubtIn(report: Report, { despite = [] }: RunStep): Doubt | null {
  const bearing = report.findings.filter(({ id }) => !despite.includes(id));
  if (bearing.some(isProblem)) return 'other';
  return shortOrigins(report).size > 0 || bearing.some(isGap) ? 'unread' : null;
}

function branchTaken(stepId: string, step: RunStep, report: Report): Next {
  const sorted = report.findings.toSorted(byUrgency);
  const matching = step.branches.filter((branch) => matches(branch, sorted));
  const found = matching.find((branch) => !isHealthy(branch));
  if (found) return found.next;
  const [healthy] = matching;
  if (!healthy && step.unknown !== undefined) return step.unknown;
  const doubt = doubtIn(report, step);
  return healthy && !doubt ? healthy.next : doubtId(stepId, doubt ?? 'unread');
}

/** Gives each run step the conclusions that stand in for its healthy one. They lead on to where that would. */
export function withDoubts(wizard: Wizard): Wizard {
  const { steps } = wizard;
  function pastConclusions(id: Next): Next {
    const step = id === null ? undefined : steps[id];
    return step?.type === 'conclusion' ? pastConclusions(step.next) : id;
  }
  const added = Object.entries(steps).flatMap(([id, step]) => {
    const healthy = step.type === 'run' && step.branches.find(isHealthy);
    if (!healthy) return [];
    return (Object.keys(doubts) as Doubt[]).map((doubt): [string, ConclusionStep] => [
      doubtId(id, doubt),
      { type: 'conclusion', ...doubts[doubt], next: pastConclusions(healthy.next) },
    ]);
  });
  return { ...wizard, steps: { ...steps, ...Object.fromEntries(added) } };
}

function nextAfter(id: string, step: WizardStep, answer: Answer, report: Report | undefined): Next {
  if (answer.type === 'skipped') {
    if (step.skipTo === undefined) throw new Error(`"${step.title}" cannot be skipped.`);
    return step.skipTo;
  }
  if (step.type !== 'run') return step.next;
  if (!report) throw new Error(`"${step.title}" has not run.`);
  return branchTaken(id, step, report);
}

/** A run step's answer comes with its report. */
export function advance(wizard: Wizard, trail: Trail, answer: Answer, report?: Report): Trail {
  const id = currentStepId(wizard, trail);
  const step = id === null ? undefined : wizard.steps[id];
  if (id === null || !step) return trail;
  return [...trail, { step: id, answer, next: nextAfter(id, step, answer, report) }];
}

function leadIn({ findings }: Report): FollowUpRun | undefined {
  const [worst] = findings.filter((one) => isProblem(one) && one.followUps).sort(byUrgency);
  const next = worst?.followUps?.find(({ host }) => host);
  return worst && next && runOf(next, worst);
}

export const runAnswer = (report: Report, snapshotPath: string): RunAnswer => ({
  type: 'run',
  headline: formatPhrase(report.headline),
  snapshotPath,
  verdict: report.verdict,
  lead: leadIn(report),
  unread: formatPhrase(joined(originSentences(report), ' ')),
});
