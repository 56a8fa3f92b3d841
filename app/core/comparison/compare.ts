import { groupBy } from '../collections';
import type { Origin, Side } from '../evidence/evidence';
import type { Threshold } from '../judging/diagnostic';
import { type Metric, metricKey, type Reading } from '../report/reading';
import { holmRejections } from '../statistics/holm';
import { sum } from '../statistics/summary';
import { type Difference, reachesEffect } from './difference';
import { estimate, type Observation, typicalValue } from './estimate';

export const comparisonThresholds = {
  'minimum-effect': { default: 5, description: 'The smallest difference, in percent, that a comparison reports' },
} satisfies Record<string, Threshold>;

const falseAlarmRate = 0.05;

type SidedReading = Reading & Pick<Origin, 'machine' | 'side'>;
type Tested = Difference & { p: number };

const untested = { ratio: null, low: null, high: null, verdict: 'not-tested', basis: null } as const;

function compareText(metric: Metric, readings: SidedReading[]): Difference {
  const [baseline = null, candidate = null] = (['baseline', 'candidate'] as const).map((side) => {
    const texts = readings.filter((reading) => reading.side === side).map(({ value }) => String(value));
    return texts.length > 0 ? [...new Set(texts)].sort() : null;
  });
  if (!baseline || !candidate) return { ...metric, ...untested, baseline, candidate };
  const verdict = JSON.stringify(baseline) === JSON.stringify(candidate) ? 'same' : 'different';
  return { ...metric, ...untested, baseline, candidate, verdict };
}

function observations(readings: SidedReading[]): Observation[] {
  const wholes = groupBy(readings, (one) => (one.occasion === null ? one : `${one.occasion} ${one.origin}`));
  return [...wholes.values()].map((parts) => ({ ...parts[0], value: sum(parts.map(({ value }) => Number(value))) }));
}

function compareNumbers(metric: Metric, readings: SidedReading[]): Difference | Tested {
  const observed = (side: Side): Observation[] => observations(readings.filter((reading) => reading.side === side));
  const [baseline, candidate] = [observed('baseline'), observed('candidate')];
  if (baseline.length === 0) return { ...metric, ...untested, baseline: null, candidate: typicalValue(candidate) };
  if (candidate.length === 0) return { ...metric, ...untested, baseline: typicalValue(baseline), candidate: null };
  const { p, ...figures } = estimate(baseline, candidate);
  // A time that is only a lower bound can show that its side is slower, and nothing else.
  const isOpen = (side: Side): boolean => readings.some((one) => one.side === side && one.isLowerBound);
  const isSurelyMore = (side: Side): boolean =>
    side === 'candidate' ? (figures.low ?? figures.ratio ?? 1) > 1 : (figures.high ?? figures.ratio ?? 1) < 1;
  if ((['baseline', 'candidate'] as const).some((side) => isOpen(side) && !isSurelyMore(side)))
    return { ...metric, ...untested, baseline: figures.baseline, candidate: figures.candidate };
  return { ...metric, ...untested, ...figures, ...(p === null ? {} : { p }) };
}

function verdictOf(row: Tested, significant: boolean, minimumEffectPercent: number): Difference['verdict'] {
  const large = (ratio: number): boolean => reachesEffect(ratio, minimumEffectPercent);
  if (row.ratio === null || row.low === null || row.high === null) {
    const [baseline, candidate] = [Number(row.baseline), Number(row.candidate)];
    if (baseline === candidate) return baseline === 0 && row.p === 1 ? 'same' : 'no-clear-difference';
    const gapIsLarge = large(1 + Math.abs((candidate - baseline) / baseline));
    return significant && gapIsLarge ? 'different' : 'no-clear-difference';
  }
  if (significant && large(row.ratio)) return 'different';
  return large(row.low) || large(row.high) ? 'no-clear-difference' : 'same';
}

const isTested = (row: Difference | Tested): row is Tested => 'p' in row;

/** Joins the two sides' readings by metric. Origins on neither side are left out. */
export function compareReadings(readings: Reading[], origins: Origin[], minimumEffectPercent: number): Difference[] {
  const originsByName = new Map(origins.map((origin) => [origin.name, origin]));
  const sided = readings.flatMap((reading): SidedReading[] => {
    const origin = originsByName.get(reading.origin);
    return origin?.side ? [{ ...reading, machine: origin.machine, side: origin.side }] : [];
  });

  const rows = [...groupBy(sided, metricKey).values()].map((group) => {
    const [{ id, label, name, kind, unit, role }] = group;
    const compare = group.every(({ value }) => typeof value === 'number') ? compareNumbers : compareText;
    return compare({ id, label, name, kind, unit, role }, group);
  });

  // The timings are what the admin compares. Memory, uptime and the like are corrected among themselves.
  const families = [...groupBy(rows.filter(isTested), ({ role }) => role).values()];
  const significant = new Set(families.flatMap((family) => [...holmRejections(family, falseAlarmRate)]));
  return rows.map((row) => {
    if (!isTested(row)) return row;
    const { p: _, ...difference } = row;
    return { ...difference, verdict: verdictOf(row, significant.has(row), minimumEffectPercent) };
  });
}
