// The report's verdict, and what its headline must admit. No diagnostic has a say in either.

import { z } from 'zod';
import { uniqueBy } from '../collections';
import type { Origin } from '../evidence/evidence';
import { type Finding, isGap, notCheckedId, type Status } from '../report/finding';
import { formatPhrase } from '../report/format';
import { count, counted, joined, listed, say } from '../report/phrase';
import type { Phrase, TextValue } from '../report/value';
import { isProblem } from './check';

export const verdictSchema = z.enum(['problems', 'incomplete', 'clear']);
export type Verdict = z.infer<typeof verdictSchema>;

export const verdictWords: Record<Verdict, string> = {
  problems: 'Problems found',
  incomplete: 'Incomplete: no problem was found, but not everything could be checked',
  clear: 'Clear: everything was read, and no problem was found',
};

export const verdictNames: Record<Verdict, string> = { problems: 'Problems', incomplete: 'Incomplete', clear: 'Clear' };

/** The mark that goes with each. */
export const verdictStatus: Record<Verdict, Status> = { problems: 'warning', incomplete: 'unknown', clear: 'ok' };

/** The parts of a report that decide it. */
interface Judged {
  origins: Origin[];
  findings: Finding[];
  warnings: { origin: string | null; isAside?: true }[];
  errors: { origin: string; cause: string }[];
}

/** The hosts and files that were not read, or not in full. */
export const shortOrigins = ({ errors, warnings }: Judged): Set<string | null> =>
  new Set([...errors, ...warnings.filter(({ isAside }) => !isAside)].map(({ origin }) => origin));

export const hasGaps = (report: Judged): boolean => shortOrigins(report).size > 0 || report.findings.some(isGap);

export function verdictOf(report: Judged): Verdict {
  if (report.findings.some(isProblem)) return 'problems';
  return hasGaps(report) || !report.findings.some(({ outcome }) => outcome === 'ok') ? 'incomplete' : 'clear';
}

/** "hosts", "files", or both. */
export const nounFor = (origins: { kind: string }[]): string =>
  [...new Set(origins.map(({ kind }) => (kind === 'host' ? 'hosts' : 'files')))].sort().reverse().join(' and ');

/** Which hosts and files were not read, or not in full. */
export function originSentences(report: Judged): Phrase[] {
  const { origins, findings, errors } = report;
  const kinds = new Map(origins.map(({ name, kind }) => [name, kind]));
  const judged = new Set(findings.filter(({ id }) => id !== notCheckedId).map(({ origin }) => origin));
  const failed = new Set(errors.map(({ origin }) => origin));
  // A file that was skipped is no origin.
  const short = [...shortOrigins(report)].flatMap((value): TextValue[] =>
    value === null ? [] : [{ kind: kinds.get(value) ?? 'path', value }],
  );
  const isUnread = ({ value }: TextValue): boolean => !judged.has(value) && (failed.has(value) || !kinds.has(value));

  function sentence(some: TextValue[], words: string): Phrase[] {
    if (some.length === 0) return [];
    const all = uniqueBy([...origins.map(({ kind, name }) => ({ kind, value: name })), ...short], (one) => one.value);
    if (all.length === 1) return [say`${listed(some)} ${[words]}.`];
    return [say`${count(some.length)} of ${count(all.length)} ${[nounFor(all)]} ${[words]} (${listed(some, 3)}).`];
  }
  return [
    ...(errors.some(({ cause }) => cause === 'cancelled') ? [['The run was cancelled.']] : []),
    ...sentence(short.filter(isUnread), 'could not be read'),
    ...sentence(
      short.filter((one) => !isUnread(one)),
      'could be read only in part',
    ),
  ];
}

function checkSentence(words: string, gaps: Finding[], origins: Origin[]): Phrase[] {
  if (gaps.length === 0) return [];
  const names = uniqueBy(
    gaps.map(({ check }) => check),
    formatPhrase,
  );
  const places = new Set(gaps.flatMap(({ origin }) => origin ?? [])).size;
  const where =
    places > 0 && origins.length > 1
      ? say` (for ${count(places)} of ${count(origins.length)} ${[nounFor(origins)]})`
      : [];
  return [say`${[words]}: ${listed(names, 3)}${where}.`];
}

const checkOf = ({ origin, check }: Finding): string => `${origin} ${formatPhrase(check)}`;

/** `lead` says what was found. Unless that is a problem, what was not checked goes before it. */
export function withVerdict(lead: Phrase | null, report: Judged): { verdict: Verdict; headline: Phrase } {
  const verdict = verdictOf(report);
  const { origins, findings, errors } = report;
  if (!lead) {
    const noun = origins.every(({ kind }) => kind === 'host') ? 'host' : 'file';
    const why = errors.some(({ cause }) => cause === 'cancelled')
      ? ['the run was cancelled']
      : errors.length > 0
        ? say`${counted(new Set(errors.map(({ origin }) => origin)).size, noun)} could not be read`
        : ['the evidence holds nothing that Jumpbench judges'];
    return { verdict, headline: say`Nothing was checked: ${why}.` };
  }

  const [said, short] = [formatPhrase(lead), shortOrigins(report)];
  const named = new Set(findings.filter((one) => isGap(one) && said.includes(formatPhrase(one.title))).map(checkOf));
  const unsaid = findings.filter(
    (one) => isGap(one) && !(one.id === notCheckedId && short.has(one.origin)) && !named.has(checkOf(one)),
  );
  const gaps = [
    ...originSentences(report),
    ...checkSentence(
      'Not checked',
      unsaid.filter(({ origin }) => origin !== null),
      origins,
    ),
  ];
  const unsettled = checkSentence(
    'Not settled',
    unsaid.filter(({ origin }) => origin === null),
    origins,
  );
  const isDoubt = findings.some((one) => isGap(one) && said.startsWith(formatPhrase(one.title)));
  const sentences = verdict === 'incomplete' && !isDoubt ? [...gaps, lead] : [lead, ...gaps];
  return { verdict, headline: joined([...sentences, ...unsettled], ' ') };
}
