// What is new, fixed and changed between two runs.

import { groupBy, uniqueBy } from '../collections';
import { reachesEffect } from '../comparison/difference';
import { hasGaps } from '../judging/verdict';
import { type Finding, isGap } from '../report/finding';
import { formatValue } from '../report/format';
import { joined, listed, say, term } from '../report/phrase';
import { metricKey, type Reading, valueIn } from '../report/reading';
import type { Report } from '../report/report';
import type { Phrase } from '../report/value';
import { headings, type TableView } from '../report/view';
import type { Snapshot } from '../snapshot/snapshot';
import { median } from '../statistics/summary';
import { fatesIn, findingKey, problemsByKey, renamedAs } from './run-matching';

/** A timing moves this much from one run to the next with no cause. */
const noticeablePercent = 20;

const row = (change: string, origin: string | null, what: Phrase): Phrase[] => [
  [change],
  [term(origin ?? 'Comparison')],
  what,
];

function problemRows(before: Report, now: Report, isAskedAlike: boolean): Phrase[][] {
  const [old, current, fateOf] = [problemsByKey(before), problemsByKey(now), fatesIn(before, now)];
  return [
    ...[...current].flatMap(([key, { origin, title, severity }]) => {
      const was = old.get(key)?.severity;
      return was === severity ? [] : [row(!was ? 'New' : severity === 'critical' ? 'Worse' : 'Better', origin, title)];
    }),
    ...[...old]
      .filter(([key]) => !current.has(key))
      .map(([, one]) => row(isAskedAlike ? fateOf(one) : 'Not checked', one.origin, one.title)),
  ];
}

/** What could be read or checked before, and cannot now. */
function gapRows(before: Report, now: Report): Phrase[][] {
  const [had, has] = [before, now].map(({ origins }) => new Set(origins.map(({ name }) => name)));
  const failedBefore = new Set(before.errors.map(({ origin }) => origin));
  const checkOf = ({ id, origin }: Finding): string => `${id} ${origin}`;
  const sound = new Set(before.findings.filter(({ outcome }) => outcome === 'ok').map(checkOf));
  const unknown = new Set(before.findings.filter(isGap).map(findingKey));
  const gone = [...(had ?? [])].filter((name) => !has?.has(name));
  return [
    ...uniqueBy(now.errors, ({ origin }) => origin)
      .filter(({ origin }) => !failedBefore.has(origin))
      .map(({ origin, message }) => row('Not read', origin, message)),
    ...now.findings
      .filter((one) => isGap(one) && sound.has(checkOf(one)) && !unknown.has(findingKey(one)))
      .map(({ origin, title }) => row('Not checked', origin, title)),
    ...(gone.length > 0 ? [[['Left out'], listed(gone.map(term), 5), ['In the earlier run only']]] : []),
  ];
}

/** The median of numbers, or each distinct text. */
export function typical(readings: [Reading, ...Reading[]]): number | string {
  const values = readings.map(({ value }) => value);
  return values.every((value) => typeof value === 'number') ? median(values) : [...new Set(values)].sort().join(', ');
}

function readingRows(before: Report, now: Report): Phrase[][] {
  const keyOf = (reading: Reading): string => reading.origin + metricKey(reading);
  const old = groupBy(before.readings, keyOf);
  return [...groupBy(now.readings, keyOf)].flatMap(([key, readings]) => {
    const [lead, earlier] = [readings[0], old.get(key)];
    if (!earlier) return [];
    const [was, is] = [typical(earlier), typical(readings)];
    const isSetting = typeof was === 'string' || typeof is === 'string' || lead.role === 'confounder';
    const values = [valueIn(lead, was), valueIn(lead, is)];
    const changed = isSetting
      ? was !== is
      : lead.role === 'cost' && reachesEffect(Number(is) / Number(was), noticeablePercent);
    return changed && new Set(values.map(formatValue)).size > 1
      ? [[['Changed'], [term(lead.origin)], say`${lead.name}: ${joined(values, ' → ')}`]]
      : [];
  });
}

export function changesTable(title: string, rows: Phrase[][]): TableView {
  return {
    type: 'table',
    title: [title],
    columns: headings('Change', 'Where', 'What'),
    rows,
    note: [`A timing is listed if it moved by ${noticeablePercent}%. Compare the two runs to test that.`],
  };
}

type Run = Pick<Snapshot, 'report' | 'settings'>;

/** Another threshold, or a look at one user or program, makes a problem go without fixing it. */
function areAskedAlike({ settings: before }: Run, { settings: now }: Run): boolean {
  const narrows = (name: string): boolean =>
    ![undefined, '', before.parameters[name]?.value].includes(now.parameters[name]?.value);
  const thresholds = Object.keys({ ...before.thresholds, ...now.thresholds });
  return (
    !['user', 'process'].some(narrows) && thresholds.every((name) => before.thresholds[name] === now.thresholds[name])
  );
}

export function changeRows(earlier: Run, later: Run): Phrase[][] {
  const [before, now] = [renamedAs(later.report, earlier.report), later.report];
  const rows = [
    ...problemRows(before, now, areAskedAlike(earlier, later)),
    ...gapRows(before, now),
    ...readingRows(before, now),
  ];
  const scope = hasGaps(now) ? 'In what could be checked, no' : 'No';
  return rows.length > 0 ? rows : [[['None'], [], [`${scope} problem came or went, and no reading changed`]]];
}

/** A problem counts as gone only where the later run looked for it. */
export function changeCounts(earlier: Run, later: Run): { newCount: number; goneCount: number } {
  const rows = problemRows(renamedAs(later.report, earlier.report), later.report, areAskedAlike(earlier, later));
  const countOf = (...changes: string[]): number => rows.filter(([change]) => changes.includes(String(change))).length;
  return { newCount: countOf('New'), goneCount: countOf('Fixed', 'Not seen again') };
}
