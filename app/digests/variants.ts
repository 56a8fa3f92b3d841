// Sets out a test of many variants, such as OS by user count by mitigation, from the words in its files' paths.
import { groupBy } from '../core/collections';
import type { Side } from '../core/evidence/evidence';
import { count, freeText, percent, ratio } from '../core/report/phrase';
import type { Phrase } from '../core/report/value';
import { headings, type TableView } from '../core/report/view';
import { mean } from '../core/statistics/summary';
import type { CounterFacts } from '../sources/counter-log/facts';
import { counterFor, valuesOf } from './counter-series';

export const defaultSaturationPercent = 95;

/** A load is left out if a side is saturated for more than this share of its time there. */
export const mostSaturatedShare = 0.1;

const baselineWord = /^(off|no\w*|un\w+|without\w*|disabled|before|base(line)?|old)$/i;

interface Run {
  words: string[];
  side: Side | null;
  meanPercent: number;
  isSaturated: boolean;
}

function runsOf(logs: { facts: CounterFacts; side: Side | null }[]): Run[] {
  const measure = logs.some(({ facts }) => counterFor(facts, 'hypervisor-cpu')) ? 'hypervisor-cpu' : 'cpu';
  return logs.flatMap(({ facts, side }) => {
    const counter = counterFor(facts, measure);
    if (!counter) return [];
    const values = valuesOf(counter);
    const stem = facts.file.replace(/\.[^./]*$/, '');
    const hostAt = facts.host ? stem.toLowerCase().lastIndexOf(facts.host.toLowerCase()) : -1;
    const text = hostAt < 0 ? stem : stem.slice(0, hostAt) + stem.slice(hostAt + Number(facts.host?.length));
    const isSaturated =
      values.filter((value) => value >= defaultSaturationPercent).length > mostSaturatedShare * values.length;
    return [
      {
        words: `${text}/${facts.group ?? ''}`.split(/[/_-]+/).filter(Boolean),
        side,
        meanPercent: counter.mean,
        isSaturated,
      },
    ];
  });
}

/** Without sides, the last word that has two values stands for them. One that sounds like "off" is preferred. */
function withSides(runs: Run[], varying: number[]): Run[] {
  if (runs.every(({ side }) => side)) return runs;
  const valuesAt = (at: number): string[] => [...new Set(runs.map(({ words }) => words[at] ?? ''))].sort();
  const pairs = varying.filter((at) => valuesAt(at).length === 2);
  const at = pairs.findLast((one) => valuesAt(one).some((word) => baselineWord.test(word))) ?? pairs.at(-1);
  if (at === undefined) return [];
  const baseline = valuesAt(at).find((word) => baselineWord.test(word)) ?? valuesAt(at)[0];
  return runs.map((run) => ({ ...run, side: run.words[at] === baseline ? 'baseline' : 'candidate' }));
}

const points = (gap: number): Phrase => (Number.isNaN(gap) ? [] : [count(Math.round(10 * gap) / 10 + 0)]);

/** Empty unless at least two variants have a run on each side. */
export function variantTables(logs: { facts: CounterFacts; side: Side | null }[]): TableView[] {
  const all = runsOf(logs);
  if (new Set(all.map(({ words }) => words.length)).size !== 1) return [];
  const variesIn =
    (runs: Run[]) =>
    (at: number): boolean =>
      new Set(runs.map(({ words }) => words[at])).size > 1;
  const varying = [...(all[0]?.words.keys() ?? [])].filter(variesIn(all));
  const runs = withSides(all, varying);
  const [baseline = [], candidate = []] = ['baseline', 'candidate'].map((name) =>
    runs.filter(({ side }) => side === name),
  );
  const places = varying.filter(variesIn(baseline));

  const variants = [...groupBy(runs, ({ words }) => places.map((at) => words[at]).join(' '))]
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([, own]) => {
      const [before = 0, after = 0] = [baseline, candidate].map((side) =>
        mean(own.filter((run) => side.includes(run)).map((run) => run.meanPercent)),
      );
      return {
        words: places.map((at) => own[0].words[at] ?? ''),
        before,
        after,
        isSaturated: own.some((run) => run.isSaturated),
      };
    })
    .filter(({ before, after }) => before >= 0 && after >= 0);
  if (variants.length < 2) return [];

  const sideName = (side: Run[], otherwise: string): Phrase => {
    const at = varying.find((one) => !places.includes(one));
    return at === undefined ? [otherwise] : [freeText(side[0]?.words[at] ?? '')];
  };
  const meanGap = (some: typeof variants): number => mean(some.map(({ before, after }) => after - before));
  const matrix: TableView = {
    type: 'table',
    title: ['Mean CPU by variant'],
    columns: [
      ['Variant'],
      sideName(baseline, 'Baseline'),
      sideName(candidate, 'Candidate'),
      ...headings('Gap, points', 'Ratio', 'Note'),
    ],
    rows: variants.map(({ words, before, after, isSaturated }) => [
      [freeText(words.join(', '))],
      [percent(before)],
      [percent(after)],
      points(after - before),
      before > 0 ? [ratio(after / before)] : [],
      isSaturated ? ['Saturated, which hides the gap'] : [],
    ]),
  };
  const margins = places.map(
    (_, i): TableView => ({
      type: 'table',
      title: [`The mean difference by ${['first', 'second', 'third'][i] ?? 'a later'} word`],
      group: 'margins',
      columns: headings('Variant', 'Gap, points', 'Without saturated runs'),
      rows: [...groupBy(variants, ({ words }) => words[i] ?? '')].map(([word, own]) => [
        [freeText(word)],
        points(meanGap(own)),
        points(meanGap(own.filter(({ isSaturated }) => !isSaturated))),
      ]),
    }),
  );
  return [matrix, ...(places.length > 1 ? margins.slice(0, 3) : [])];
}
