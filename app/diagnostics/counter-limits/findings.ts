import { type Basis, ok } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, freeText, percent, say, time } from '../../core/report/phrase';
import type { Value } from '../../core/report/value';
import { median, sum } from '../../core/statistics/summary';
import { measureNames, valuesOf } from '../../digests/counter-series';
import { periodText } from '../../formats/text/dates';
import { type Counter, type CounterFacts, timesOf } from '../../sources/counter-log/facts';
import { type Limit, limits, type thresholds } from './limits';

/** A brief peak is normal, so a limit counts when it is passed for more than this share of the time. */
const toleratedShare = 0.05;
const leastSamples = 10;

function shareOf(values: Iterable<number>, isPast: (value: number) => boolean): number {
  let [past, given] = [0, 0];
  for (const value of values) {
    if (!Number.isNaN(value)) given++;
    if (isPast(value)) past++;
  }
  return past / given;
}

/** A counter whose course was not kept goes by its mean. */
function sharePast({ levels, picks, means, mean, scale }: Counter, isPast: (value: number) => boolean): number {
  return shareOf(means === null ? [mean * scale] : valuesOf({ means: levels ?? picks ?? means, scale }), isPast);
}

/** Counted in the counter's own interval, which may be longer than its neighbours'. */
function basisOf(counter: Counter, log: CounterFacts): Required<Basis> {
  const timesMs = timesOf(log);
  const values = valuesOf(counter);
  const places = [...timesMs.keys()].filter((i) => !Number.isNaN(values[i]));
  const every = median(places.slice(1).map((place, i) => place - (places[i] as number))) || 1;
  return {
    count: places.length,
    total: Math.max(places.length, Math.floor(timesMs.length / every)),
    noun: 'sample',
    period: periodText(timesMs[0] ?? 0, timesMs.at(-1) ?? 0, log.timeZone),
  };
}

function limitFinding({ id, measure, isFloor, remedy }: Limit, bound: number, logs: CounterFacts[]): FindingDraft[] {
  const isPast = (value: number): boolean => (isFloor ? value < bound : value > bound);
  const judged = logs.flatMap((log) =>
    log.counters
      .filter((counter) => counter.measure === measure)
      .map((counter) => ({ counter, log, share: sharePast(counter, isPast) })),
  );
  const level = ({ mean, scale }: Counter): number => (isFloor ? -1 : 1) * mean * scale;
  const [worst] = judged.sort((a, b) => b.share - a.share || level(b.counter) - level(a.counter));
  const [name, kind] = measureNames[measure];
  const blank = check(id, name).unknown(
    `${name.replace(', MB', '')} was not checked${worst ? ' in full' : ''}`,
    'A column for it is there, and holds no value.',
    'If the host was up, rebuild its counters with lodctr /R, and log again.',
  );
  const blanks = logs.some((log) => log.blank?.includes(measure)) ? [blank] : [];
  if (!worst) return blanks;
  const basis = basisOf(worst.counter, worst.log);
  const amount = (value: number): Value => ({ kind, value });
  const { label, mean, max, scale, means, peaks, picks } = worst.counter;
  const beyond = say`${[isFloor ? 'below' : 'above']} ${amount(bound)}`;
  const common = {
    id,
    subject: freeText(label),
    check: [name],
    brief: say`Mean ${amount(mean * scale)}`,
    reason: say`${freeText(label)} has a mean of ${amount(mean * scale)} and a peak of ${amount(max * scale)}.${judged.length > 1 ? say` It is the worst of ${counted(judged.length, 'such counter')}.` : []}`,
  };
  const mayBeHidden =
    peaks !== null && !picks && (isFloor || shareOf(valuesOf({ means: peaks, scale }), isPast) > toleratedShare);
  if (worst.share <= toleratedShare && mayBeHidden) return [check(id, name, common.subject).neverComputed()];
  if (worst.share <= toleratedShare && means === null && (isFloor || isPast(max * scale)))
    return [
      check(id, name, common.subject).unknown(
        `${name} is within its limit on average, but may have passed it for a time`,
        'The log has so many counters that only this one’s mean and peak were kept.',
        'Log fewer counters, or keep only these with relog.',
      ),
    ];
  if (worst.share <= toleratedShare && basis.total < leastSamples)
    return [
      check(id, name, common.subject).unknown(
        say`${[name]} cannot be judged from ${counted(basis.count, 'sample')}`,
        say`It takes ${count(leastSamples)}. ${common.reason}`,
        'Choose a longer period, or sample for longer.',
      ),
    ];
  if (worst.share <= toleratedShare)
    return [
      {
        ...common,
        ...ok(basis),
        title: say`${[name]} was seldom or never ${beyond}, with a mean of ${amount(mean * scale)}`,
      },
      ...blanks,
    ];
  const extent = means === null ? ['on average'] : say`for ${percent(Math.round(100 * worst.share))} of the time`;
  return [
    {
      ...common,
      outcome: 'problem',
      severity: 'warning',
      title: say`${[name]} was ${beyond} ${extent}${judged.length > 1 ? say`, at worst in ${freeText(label)}` : []}`,
      reason: say`${common.reason} The log runs from ${time(basis.period[0])} to ${time(basis.period[1])}.`,
      remedy: { id: remedy.id, parameters: {} },
    },
  ];
}

/** A host that hangs logs nothing, so a log with more than a tenth missing rules nothing out. */
function holeFindings(log: CounterFacts): FindingDraft[] {
  const holes = (log.holes ?? [])
    .map((hole) => ({ ...hole, ms: hole.untilMs - hole.fromMs }))
    .sort((a, b) => b.ms - a.ms);
  const [longest, missingMs] = [holes[0], sum(holes.map(({ ms }) => ms))];
  if (!longest || missingMs < (timesOf(log).length * log.stepMs) / 9) return [];
  const [from, until] = periodText(longest.fromMs, longest.untilMs, log.timeZone);
  return [
    check('counter-limits', 'Times with no samples').unknown(
      say`The log has no samples for ${durationMs(missingMs)}`,
      say`The longest stretch is from ${time(from)} to ${time(until)}. The host was off or hung, or logging had stopped.`,
      'If it was supposed to be off, choose only its working hours.',
    ),
  ];
}

export function limitFindings(logs: CounterFacts[], bounds: Record<keyof typeof thresholds, number>): FindingDraft[] {
  const counters = logs.flatMap((facts) => facts.counters);
  const findings = limits.flatMap((limit) => limitFinding(limit, bounds[limit.threshold], logs));
  const noCpu = check('high-cpu', 'CPU').unknown(
    'CPU was not checked',
    'The log has no counter that Jumpbench knows as the CPU.',
    'Add Processor(_Total)\\% Processor Time to it, or give the column its role.',
  );
  if (findings.length > 0)
    return [...(findings.some(({ id }) => id === noCpu.id) ? [] : [noCpu]), ...findings, ...logs.flatMap(holeFindings)];
  if (counters.length === 0)
    return [
      check('counter-limits', 'Limits').unknown(
        'There are no samples in this period',
        'Nothing was logged then.',
        'Choose a longer period, or sample for longer.',
      ),
    ];
  return [
    {
      id: 'counter-limits',
      check: ['Limits'],
      outcome: 'not-applicable',
      brief: ['None apply'],
      title: say`No limit applies to the ${counted(counters.length, 'counter')} here`,
      nextStep: [
        'Limits apply to CPU, memory, disk latency and ready time. Any counter can still be charted and compared.',
      ],
    },
  ];
}
