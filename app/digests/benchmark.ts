import { type Difference, isSlower } from '../core/comparison/difference';
import { costSentence, largestGap } from '../core/comparison/wording';
import { note, ok } from '../core/judging/basis';
import type { Threshold } from '../core/judging/diagnostic';
import type { Conclusion, FindingDraft } from '../core/report/finding';
import { counted, durationMs, host, percent, say } from '../core/report/phrase';
import { metricKey, type Reading, type ReadingDraft } from '../core/report/reading';
import type { Remedy } from '../core/report/remedy';
import type { Phrase } from '../core/report/value';
import { median, quantile } from '../core/statistics/summary';

export const benchmarkThresholds = {
  'benchmark-spread': {
    default: 50,
    description:
      'The interquartile range of a timing, in percent of its median, above which it varies too much to rely on',
  },
} satisfies Record<string, Threshold>;

export const explainSlowdown: Remedy = {
  id: 'explain-slowdown',
  title: 'Find the cause of the difference, then size for it',
  steps: [
    'Look at what else differs between the sides. Rule out the CPU model, power plan and security products first.',
    'If only the mitigations differ, the gap is their cost. Keep them on, and plan for fewer users on each host.',
    'Newer CPUs and Windows versions pay less: check that PCID and retpoline are on, and that the hypervisor passes the CPU’s features to its guests.',
  ],
  belongsInImage: false,
};

/** A timing has no right value of its own, so a steady one is only a note. */
export function timingVerdict({ name, rounds }: ReadingDraft, spreadLimitPercent: number): Conclusion {
  const samples = rounds?.flat() ?? [];
  if (samples.length === 0)
    return {
      outcome: 'unknown',
      brief: ['Not timed'],
      title: say`${name} was not timed`,
      reason: ['The benchmark gave no sample.'],
      nextStep: ['Run it again.'],
    };
  const typical = durationMs(median(samples));
  const spread = (100 * (quantile(samples, 0.75) - quantile(samples, 0.25))) / median(samples);
  const basis = say`Median of ${counted(samples.length, 'sample')}; their middle half spans ${percent(spread)} of it.`;
  if (spread > spreadLimitPercent) {
    return {
      outcome: 'unknown',
      brief: say`${typical}, unsteady`,
      title: say`${name}: about ${typical}, but the timings vary too much to rely on`,
      reason: basis,
      nextStep: ['Run it again when the host is idle, or with more rounds.'],
    };
  }
  return { ...note, brief: [typical], title: say`${name}: ${typical}`, reason: basis };
}

/** Whether the candidate is slower in any of these timings. */
export function slowdownFinding(id: string, check: string, differences: Difference[]): FindingDraft[] {
  const timings = differences.filter(({ role }) => role === 'cost');
  if (timings.length === 0) return [];
  const finding = { id, check: [check] };
  const worst = largestGap(timings.filter(isSlower));
  if (worst) {
    const remedy = { id: explainSlowdown.id, parameters: {} };
    return [
      { ...finding, outcome: 'problem', severity: 'warning', brief: ['Slower'], title: costSentence(worst), remedy },
    ];
  }
  // A gap that has no ratio may go either way.
  const isNotSlower = ({ verdict, baseline, candidate, high }: Difference): boolean =>
    verdict === 'same' ||
    (high !== null && high <= 1) ||
    (verdict === 'different' && Number(candidate) < Number(baseline));
  if (timings.every(isNotSlower)) {
    return [
      {
        ...finding,
        ...ok({ count: timings.length, noun: 'timing' }),
        brief: ['Not slower'],
        title: [`${check}: the candidate is not slower`],
      },
    ];
  }
  return [
    {
      ...finding,
      outcome: 'unknown',
      brief: ['Not clear'],
      title: [`${check}: it is not clear whether there is a slowdown`],
      reason: ['A timing is missing on one side, or its interval allows both no gap and a real one.'],
      nextStep: ['Add hosts to both sides, or run more rounds while they are idle.'],
    },
  ];
}

/** The first timing: its value on one host, or its range over several. */
export function summariseTimings(readings: Reading[], otherwise: string): Phrase {
  const first = readings.find(({ role }) => role === 'cost');
  if (!first) return [otherwise];
  const sorted = readings
    .filter((one) => metricKey(one) === metricKey(first))
    .sort((a, b) => Number(a.value) - Number(b.value));
  const at = ({ value, origin }: Reading): Phrase => say`${durationMs(Number(value))} on ${host(origin)}`;
  const [fastest = first, slowest = first] = [sorted[0], sorted.at(-1)];
  return fastest === slowest
    ? say`${first.name}: ${at(first)}.`
    : say`${first.name}: from ${at(fastest)} to ${at(slowest)}.`;
}
