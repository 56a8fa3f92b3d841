// Round ticks for the axes on which ECharts' own, which are round in decimal, are not.
import type { NumericKind } from '../../core/report/value';

const [minute, hour, day] = [60_000, 3_600_000, 86_400_000];
const clockSteps = [
  minute,
  ...[2, 5, 10, 15, 30].map((n) => n * minute),
  ...[1, 2, 3, 6, 12].map((n) => n * hour),
  day,
];

const clockStep = (leastMs: number): number =>
  clockSteps.find((one) => one >= leastMs) ?? day * Math.ceil(leastMs / day);

function byteStep(least: number): number {
  const unit = 1024 ** Math.floor(Math.log(least) / Math.log(1024));
  return unit * ([1, 2, 5, 10, 20, 50, 100, 200, 512].find((count) => count * unit >= least) ?? 1024);
}

/** For an axis from 0 to `most`. Durations under two minutes are shown in seconds, and need no help. */
export function roundTicks(kind: NumericKind, most: number, mostTicks = 8): { customValues: number[] | undefined } {
  const least = most / mostTicks;
  const step =
    kind === 'duration' && most >= 2 * minute ? clockStep(least) : kind === 'bytes' && most > 1024 && byteStep(least);
  return { customValues: step ? Array.from({ length: Math.ceil(most / step) + 2 }, (_, i) => i * step) : undefined };
}

/** For an axis of logarithms to base 2. */
export function ratioTicks(min: number, max: number): { customValues: number[] } {
  const span = max - min;
  const above =
    span > 5
      ? [2, 5, 10, 20, 50, 100, 1000]
      : span > 1
        ? [1.5, 2, 3, 4, 6, 10, 20]
        : [1.05, 1.1, 1.2, 1.3, 1.5, 1.75, 2];
  const below =
    span > 5 ? [0.01, 0.1, 0.2, 0.5] : span > 1 ? [0.05, 0.1, 0.25, 0.5, 0.75] : [0.5, 0.6, 0.7, 0.8, 0.9, 0.95];
  return { customValues: [...below, 1, ...above].map(Math.log2).filter((one) => one >= min && one <= max) };
}
