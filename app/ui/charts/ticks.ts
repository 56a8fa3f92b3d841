// Round ticks for the axes on which ECharts' own, which are round in decimal, are not.

const [second, minute, hour, day] = [1000, 60_000, 3_600_000, 86_400_000];
const clockSteps = [
  30 * second,
  minute,
  ...[2, 5, 10, 15, 30].map((n) => n * minute),
  ...[1, 2, 3, 6, 12].map((n) => n * hour),
  day,
];
const mostTicks = 8;

/** For an axis of durations up to this. Under two minutes they are shown in seconds, and need no help. */
export function durationTicks(mostMs: number): { customValues?: number[] } {
  if (!(mostMs >= 2 * minute)) return {};
  const step =
    clockSteps.find((one) => mostMs / one <= mostTicks && (one >= minute || mostMs <= 2 * minute)) ??
    day * Math.ceil(mostMs / day / mostTicks);
  return { customValues: Array.from({ length: Math.ceil(mostMs / step) + 2 }, (_, i) => i * step) };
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
