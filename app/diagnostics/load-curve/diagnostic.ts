import { groupBy } from '../../core/collections';
import type { Side } from '../../core/evidence/evidence';
import { note, ok } from '../../core/judging/basis';
import { defineDiagnostic, type FactsOf, type OriginFacts, type Threshold } from '../../core/judging/diagnostic';
import { byUrgency, type FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, freeText, listed, path, percent, say } from '../../core/report/phrase';
import { exactReading, type ReadingDraft } from '../../core/report/reading';
import type { Remedy } from '../../core/report/remedy';
import type { Value } from '../../core/report/value';
import type { View } from '../../core/report/view';
import { median, sum } from '../../core/statistics/summary';
import { samplesOf } from '../../digests/counter-series';
import brokerRamp from '../../sources/broker-ramp/source';
import counterLog from '../../sources/counter-log/source';
import type { Level, LoadTestFacts, Statistics } from '../../sources/load-test/facts';
import loadTest from '../../sources/load-test/source';
import { type Curve, curveOf } from './curve';
import { curveChart, limitTable, type NamedCurve, statisticsTable } from './views';

const thresholds = {
  'response-target': { default: 5000, description: 'The response time, in ms, that a load must stay within' },
  'error-rate': {
    default: 1,
    description: 'The share of errors, in percent, from which a load fails',
    range: [0, 100],
  },
} satisfies Record<string, Threshold>;
type Settings = Record<keyof typeof thresholds, number>;

const stayBelow: Remedy = {
  id: 'stay-below-limit',
  title: 'Keep the load below this, or add the resource that runs out',
  steps: [
    'Size for the knee if there is one: past it, a little more load costs much more time.',
    'Log the server’s counters during the test. If its CPU is full at that load, add CPUs or servers. If not, look for a limit on requests or connections.',
  ],
  belongsInImage: false,
};
const problem = { outcome: 'problem', severity: 'warning', remedy: { id: stayBelow.id, parameters: {} } } as const;

/** A load test's, or those of a log that has both users and a response time. Null for any other log. */
function levelsOf(factsOf: FactsOf): Level[] | null {
  const [test] = factsOf(loadTest);
  if (test) return test.levels;
  if (factsOf(brokerRamp).length > 0) return factsOf(brokerRamp);
  const samples = factsOf(counterLog)
    .flatMap((facts) => samplesOf(facts, '', 'response', 100))
    .filter(({ users }) => users > 0);
  const levels = [...groupBy(samples, ({ users }) => Math.round(users))].map(([load, own]) => ({
    load,
    count: own.length,
    errorCount: 0,
    medianMs: median(own.map(({ value }) => value)),
  }));
  return levels.length > 0 ? levels.sort((a, b) => a.load - b.load) : null;
}

const curveIn = (levels: Level[], settings: Settings): Curve =>
  curveOf(levels, settings['response-target'], settings['error-rate']);

const errorShare = (levels: Pick<Level, 'count' | 'errorCount'>[]): Value =>
  percent((100 * sum(levels.map(({ errorCount }) => errorCount))) / sum(levels.map((level) => level.count)));

function targetFinding({ levels, lastWithin, firstOver, knee, errorsFrom }: Curve, targetMs: number): FindingDraft {
  const common = { id: 'response-target', check: ['Response time'] };
  if (levels.length === 0)
    return {
      ...common,
      outcome: 'unknown',
      brief: ['No load'],
      title: ['Response time cannot be set against load'],
      reason: ['The results have no thread counts.'],
      nextStep: ['Set jmeter.save.saveservice.thread_counts=true, and run the test again.'],
    };
  const [target, bend] = [durationMs(targetMs), knee === null ? [] : say`; the knee is at ${count(knee)}`];
  if (lastWithin === null)
    return {
      ...common,
      ...problem,
      brief: ['Always over'],
      title:
        firstOver === levels[0]?.load
          ? say`Responses take over ${target} even at a load of ${count(firstOver)}`
          : say`The target of ${target} is missed even at a load of ${count(levels[0]?.load ?? 0)}, because ${errorShare(levels)} of the samples fail`,
    };
  const brief = say`Up to ${count(lastWithin)}`;
  if (firstOver === null) {
    const timed = levels.filter(({ medianMs }) => medianMs !== null);
    const samplesIn = (some: Curve['levels']): number => sum(some.map((level) => level.count));
    const hiccups = levels.filter(({ medianMs }) => Number(medianMs) > targetMs).map(({ load }) => count(load));
    const but = hiccups.length > 0 ? say`, apart from a brief spike at ${listed(hiccups)}` : [];
    const tested = lastWithin === levels.at(-1)?.load ? ', the highest that was tried' : '';
    return {
      ...common,
      ...(errorsFrom === null && hiccups.length === 0
        ? ok({ count: samplesIn(timed), total: samplesIn(levels), noun: 'sample' })
        : note),
      brief,
      title: say`${[errorsFrom === null ? 'Responses' : 'The responses that succeed']} stay within ${target} up to a load of ${count(lastWithin)}${[tested]}${but}${bend}`,
      reach: lastWithin,
    };
  }
  return {
    ...common,
    ...problem,
    brief,
    reach: firstOver,
    title: say`Responses stay within ${target} up to a load of ${count(lastWithin)}, and are slower from ${count(firstOver)}${bend}`,
  };
}

/** The median of all the samples hides one slow step among quick ones. */
function slowStepFindings(test: LoadTestFacts | undefined, targetMs: number): FindingDraft[] {
  const slow = (test?.labels ?? []).filter(({ count: n, medianMs }) => n >= 5 && Number(medianMs) > targetMs);
  const [worst] = slow.sort((a, b) => Number(b.medianMs) - Number(a.medianMs));
  if (!worst) return [];
  const [label, took] = [freeText(worst.label), durationMs(Number(worst.medianMs))];
  return [
    {
      ...{ id: 'response-target', check: ['Response time'], subject: label, ...problem, brief: [took] },
      title: say`${label} usually takes ${took}, which is over the target of ${durationMs(targetMs)}`,
      reason: say`${count(slow.length)} of ${counted(test?.labels.length ?? 0, 'step')} did so. The median of all the samples hides that.`,
    },
  ];
}

function errorFindings(
  { levels, errorsFrom }: Curve,
  total: Statistics | undefined,
  mostPercent: number,
): FindingDraft[] {
  if (errorsFrom === null) {
    // They may come at loads that were then passed without any, or in a file that gives no load.
    const isMany = total && total.errorCount > 0 && 100 * total.errorCount >= mostPercent * total.count;
    const title = isMany && say`${errorShare([total])} of the samples fail`;
    return title ? [{ id: 'load-errors', check: ['Errors'], ...problem, brief: [errorShare([total])], title }] : [];
  }
  const failing = levels.filter(({ load }) => load >= errorsFrom);
  const share = errorShare(failing);
  return [
    {
      id: 'load-errors',
      check: ['Errors'],
      ...problem,
      brief: say`From ${count(errorsFrom)}`,
      title:
        failing.length === levels.length
          ? say`${share} of the samples fail, and not only under load`
          : say`Errors start at a load of ${count(errorsFrom)}, from where ${share} of the samples fail`,
    },
  ];
}

function readingsOf({ lastWithin, knee, errorsFrom }: Curve, total: Statistics | undefined): ReadingDraft[] {
  const known = (value: number | null | undefined, as: (value: number) => Value): Value | null =>
    typeof value === 'number' ? as(value) : null;
  const values: [id: string, name: string, value: Value | null][] = [
    ['load.within-target', 'Last load within the target', known(lastWithin, count)],
    ['load.knee', 'Knee', known(knee, count)],
    ['load.errors-from', 'Errors start', known(errorsFrom, count)],
    ['response.samples', 'Samples', known(total?.count, count)],
    ['response.errors', 'Errors', known(total?.errorCount, count)],
    ['response.mean', 'Mean response', known(total?.meanMs, durationMs)],
    ['response.median', 'Median response', known(total?.medianMs, durationMs)],
    ['response.p95', '95th percentile of the responses', known(total?.p95Ms, durationMs)],
  ];
  return values.flatMap(([id, name, value]) =>
    value ? [exactReading({ id, name: [name], role: value.kind === 'duration' ? 'cost' : 'context' }, value)] : [],
  );
}

function curvesOf(origins: OriginFacts[], side: Side | null, settings: Settings): NamedCurve[] {
  const sorted = origins.toSorted((a, b) => a.origin.localeCompare(b.origin, 'en', { numeric: true }));
  return sorted.flatMap(({ origin, factsOf }) => {
    const levels = levelsOf(factsOf);
    return levels ? [{ label: [path(origin)], side, curve: curveIn(levels, settings) }] : [];
  });
}

const together = (curves: NamedCurve[], settings: Settings): View[] =>
  curves.length > 1 ? [curveChart(curves, settings['response-target']), limitTable(curves)] : [];

export default defineDiagnostic({
  id: 'load-curve',
  title: 'Load curve',
  needs: [loadTest, counterLog, brokerRamp],
  thresholds,
  remedies: [stayBelow],
  page: true,

  judge(factsOf, settings) {
    const levels = levelsOf(factsOf);
    if (!levels) return { readings: [], findings: [] };
    const [curve, [test]] = [curveIn(levels, settings), factsOf(loadTest)];
    const overall = targetFinding(curve, settings['response-target']);
    const slowSteps = slowStepFindings(test, settings['response-target']);
    const chart =
      curve.levels.length > 1
        ? [curveChart([{ label: ['Median'], side: null, curve }], settings['response-target'])]
        : [];
    return {
      readings: readingsOf(curve, test?.total),
      findings: [
        ...(overall.outcome !== 'problem' && slowSteps.length > 0 ? slowSteps : [overall]),
        ...errorFindings(curve, test?.total, settings['error-rate']),
      ],
      views: [...chart, ...(test ? [statisticsTable(test)] : [])],
    };
  },

  survey: (origins, settings) => together(curvesOf(origins, null, settings), settings),

  explain: ({ baseline, candidate }, settings) => ({
    findings: [],
    views: together(
      [...curvesOf(baseline, 'baseline', settings), ...curvesOf(candidate, 'candidate', settings)],
      settings,
    ),
  }),

  summarise(findings, readings) {
    const limits = readings
      .filter(({ id }) => id === 'load.within-target')
      .sort((a, b) => Number(a.value) - Number(b.value));
    const [least, most] = [limits[0], limits.at(-1)];
    const hasAll = limits.length === new Set(findings.map(({ origin }) => origin)).size;
    if (!least || !most || least === most || !hasAll) return say`${findings.toSorted(byUrgency)[0]?.title ?? []}.`;
    return say`In ${counted(limits.length, 'test')}, the last load within the target is from ${count(Number(least.value))} (${path(least.origin)}) to ${count(Number(most.value))} (${path(most.origin)}).`;
  },
});
