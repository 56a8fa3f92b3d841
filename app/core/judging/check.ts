import { byUrgency, type Finding, type FindingDraft, type RemedyCall, type Severity } from '../report/finding';
import { say } from '../report/phrase';
import { problem, type Remedy } from '../report/remedy';
import type { Phrase, TextValue } from '../report/value';
import { type Basis, note, ok } from './basis';

/** A bare string is Jumpbench's own words, and never holds a value. */
type Words = string | Phrase;
type Details = Pick<FindingDraft, 'code' | 'jump' | 'costMs' | 'atMs' | 'followUps'> & { reason?: Words };

interface Fault extends Details {
  brief: Words;
  title: Words;
  parameters?: RemedyCall['parameters'];
}

export interface Check {
  ok(basis: Basis, brief: Words, title: Words, details?: Details): FindingDraft;
  note(brief: Words, title: Words, details?: Details): FindingDraft;
  notApplicable(brief: Words, title: Words, details?: Details): FindingDraft;
  unknown(title: Words, reason: Words, nextStep: Words): FindingDraft & { outcome: 'unknown' };
  /** For facts that lack a part because the version that stored them did not work it out. */
  neverComputed(): FindingDraft;
  problem(severity: Severity, remedy: Remedy, fault: Fault): FindingDraft;
}

const phrase = (words: Words): Phrase => (typeof words === 'string' ? [words] : words);

/** The findings that one check can give. */
export function check(id: string, name: Words, subject?: TextValue): Check {
  const common = (brief: Words, title: Words, { reason, ...details }: Details = {}) => ({
    id,
    check: phrase(name),
    brief: phrase(brief),
    title: phrase(title),
    ...(subject && { subject }),
    ...(reason && { reason: phrase(reason) }),
    ...details,
  });
  const unknown: Check['unknown'] = (title, reason, nextStep) => ({
    ...common('Not known', title),
    outcome: 'unknown',
    reason: phrase(reason),
    nextStep: phrase(nextStep),
  });
  return {
    ok: (basis, ...given) => ({ ...common(...given), ...ok(basis) }),
    note: (...given) => ({ ...common(...given), ...note }),
    notApplicable: (...given) => ({ ...common(...given), outcome: 'not-applicable' }),
    unknown,
    neverComputed: () =>
      unknown(
        say`${phrase(name)} could not be checked`,
        'The version of Jumpbench that saved this snapshot did not look for it.',
        'Read the original files again.',
      ),
    problem: (severity, remedy, { brief, title, parameters, ...details }) => ({
      ...common(brief, title, details),
      ...problem(severity, remedy, parameters),
    }),
  };
}

export const isProblem = ({ outcome }: Pick<Finding, 'outcome'>): boolean => outcome === 'problem';

/** The summary of a diagnostic whose most urgent finding speaks for it. */
export const worstTitle = (findings: Finding[]): Phrase => say`${findings.toSorted(byUrgency)[0]?.title ?? []}.`;
