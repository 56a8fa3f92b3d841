// A check that is made again and again: which of its problems are new, and which the admin has accepted.

import { z } from 'zod';
import type { Finding } from '../report/finding';
import { byUrgency, severitySchema } from '../report/finding';
import { formatPhrase } from '../report/format';
import { count, counted, freeText, joined, say, term } from '../report/phrase';
import type { Report } from '../report/report';
import type { Phrase } from '../report/value';
import { isProblem } from './check';
import { withVerdict } from './verdict';

export const knownProblemSchema = z.object({
  id: z.string(),
  origin: z.string().nullable(),
  subject: z.string().nullable(),
  severity: severitySchema,
  title: z.string(),
  /** The title without the figures and times that move from day to day. */
  gist: z.string(),
});
export type KnownProblem = z.infer<typeof knownProblemSchema>;

/** `until` is the last day on which it holds. */
export const acceptanceSchema = knownProblemSchema.extend({ reason: z.string(), until: z.iso.date() });
export type Acceptance = z.infer<typeof acceptanceSchema>;

/** It holds names as plain text, so no export but a whole snapshot has it. */
export const reviewSchema = z.object({
  site: z.string(),
  /** Those of the last check. Null for the first. */
  known: z.array(knownProblemSchema).nullable(),
  accepted: z.array(acceptanceSchema),
});
export type Review = z.infer<typeof reviewSchema>;

const moving = ['count', 'duration', 'percent', 'time'];

export const gistOf = (title: Phrase): string =>
  formatPhrase(title.filter((part) => typeof part === 'string' || !moving.includes(part.kind))).replace(/s\b/g, '');

export function asKnown({ id, origin, subject, severity, title, standing }: Finding): KnownProblem {
  const own = standing === 'new' || standing === 'accepted' ? title.slice(1) : title;
  return {
    id,
    origin,
    subject: subject?.value ?? null,
    severity: severity ?? 'warning',
    title: formatPhrase(own),
    gist: gistOf(own),
  };
}

/** Another fault of the same subject is another problem. Which server told of it does not matter. */
export const problemKey = ({ id, origin, subject, gist }: KnownProblem): string =>
  JSON.stringify([id, subject ?? origin, gist]).toLowerCase();

/** A problem that has grown worse is neither known nor accepted. */
function matchAmong<Known extends KnownProblem>(all: Known[]): (problem: KnownProblem) => Known | undefined {
  const byKey = new Map(all.map((one) => [problemKey(one), one]));
  return (problem) => {
    const match = byKey.get(problemKey(problem));
    return match?.severity === 'warning' && problem.severity === 'critical' ? undefined : match;
  };
}

export const isCounted = (finding: Finding): boolean => isProblem(finding) && finding.standing !== 'cause';

/** The standing is the title's first part too, so that it shows wherever the finding does. */
function withStanding(findings: Finding[], { known, accepted }: Review): Finding[] {
  const [earlierOf, acceptanceOf] = [matchAmong(known ?? []), matchAmong(accepted)];
  return findings.map((one): Finding => {
    if (!isCounted(one)) return one;
    const problem = asKnown(one);
    const acceptance = acceptanceOf(problem);
    if (!acceptance)
      return known && !earlierOf(problem) ? { ...one, standing: 'new', title: say`New: ${one.title}` } : one;
    const why = say`Accepted until ${term(acceptance.until)}: ${freeText(acceptance.reason.replace(/\.$/, ''))}.`;
    return {
      ...one,
      standing: 'accepted',
      title: say`Accepted: ${one.title}`,
      reason: one.reason ? say`${why} ${one.reason}` : why,
    };
  });
}

export const isOpenProblem = (finding: Finding): boolean => isProblem(finding) && finding.standing !== 'accepted';

const are = (amount: number): Phrase => say`${counted(amount, 'problem')} ${[amount === 1 ? 'is' : 'are']}`;

function leadOf(problems: Finding[], isFirst: boolean): Phrase | null {
  const open = problems.filter(isOpenProblem).sort(byUrgency);
  const fresh = open.filter(({ standing }) => standing === 'new');
  const [worst, acceptedCount] = [fresh[0] ?? open[0], problems.length - open.length];
  if (!worst)
    return acceptedCount > 0
      ? say`No problem is open, and ${count(acceptedCount)} ${[acceptedCount === 1 ? 'is' : 'are']} accepted.`
      : null;
  const oldCount = open.length - fresh.length;
  const sentences = isFirst
    ? [say`${worst.title}.`, oldCount > 1 && say`The check found ${counted(oldCount - 1, 'more problem')}.`]
    : fresh.length > 0
      ? [
          say`${are(fresh.length)} new since the last check${[fresh.length > 1 ? '. The worst:' : ':']} ${worst.title.slice(1)}.`,
          oldCount > 0 && say`From before, ${are(oldCount)} still open.`,
        ]
      : [
          say`Nothing is new since the last check. ${are(oldCount)} still open${[oldCount > 1 ? '. The worst:' : ':']} ${worst.title}.`,
        ];
  return joined(
    [...sentences, acceptedCount > 0 && say`${are(acceptedCount)} accepted.`].filter((one) => one !== false),
    ' ',
  );
}

/** An accepted problem is still one, so the verdict does not change. The first section leads. */
export function reviewed(report: Report, review: Review): Report {
  const [first] = report.sections;
  const marked = { ...report, findings: withStanding(report.findings, review), lead: first?.diagnostic ?? null };
  const isJudged = report.findings.some(({ outcome }) => outcome === 'ok');
  const lead =
    leadOf(marked.findings.filter(isCounted), review.known === null) ?? (isJudged ? (first?.summary ?? null) : null);
  return { ...marked, ...withVerdict(lead, marked) };
}
