// What a user costs, and how many fit under a ceiling.

import { groupBy, joinedLists } from '../../core/collections';
import type { Sample } from '../../digests/counter-series';
import { asRatio, type Estimate, withInterval } from './interval';
import { bothSides, keptCells, largest, type Matching, type Sided, total } from './matching';

/** Users that vary less than this, against their mean, cannot tell an idle host's cost from theirs. */
const leastSpread = 0.1;
const [levelCount, leastAtLevel] = [20, 3];

interface Weighted {
  sample: Sample;
  weight: number;
}

export interface CostLine {
  /** Null if it could not be told, and then all the CPU is put down to the users. */
  idlePercent: number | null;
  perUserPercent: number;
  /** On the logarithm of the cost per user. */
  influenceOf(point: Weighted): number;
}

export const unsaturated = (samples: Sample[]): Weighted[] =>
  samples.filter(({ users, saturated }) => users >= 0 && !saturated).map((sample) => ({ sample, weight: 1 }));

/** The weighted sums of the users and the CPU, and of their products about a centre. */
function sumsOf(points: Weighted[], aboutUsers = 0, aboutCpu = 0) {
  const sums = { weight: 0, users: 0, cpu: 0, spread: 0, product: 0 };
  for (const { sample, weight } of points) {
    sums.weight += weight;
    sums.users += weight * sample.users;
    sums.cpu += weight * sample.value;
    sums.spread += weight * (sample.users - aboutUsers) ** 2;
    sums.product += weight * (sample.users - aboutUsers) * (sample.value - aboutCpu);
  }
  return sums;
}

function variesEnough(points: Weighted[]): boolean {
  const { weight, users } = sumsOf(points);
  return sumsOf(points, users / weight).spread / weight > ((leastSpread * users) / weight) ** 2;
}

/** By weighted least squares. Null unless the CPU rises with the users. */
export function fitCost(points: Weighted[], withIdle = variesEnough(points)): CostLine | null {
  const sums = sumsOf(points);
  const [users, cpu] = withIdle ? [sums.users / sums.weight, sums.cpu / sums.weight] : [0, 0];
  const { spread, product } = sumsOf(points, users, cpu);
  const slope = product / spread;
  if (!(slope > 0)) return null;
  return {
    idlePercent: withIdle ? cpu - slope * users : null,
    perUserPercent: slope,
    influenceOf: ({ sample, weight: own }) =>
      (own * (sample.users - users) * (sample.value - cpu - slope * (sample.users - users))) / spread / slope,
  };
}

export interface UserCost {
  lines: Sided<CostLine>;
  ratio: Estimate;
}

/** Where the loads meet, both lines are fitted to the same mix of them, so that a curve cannot pass for a gap. */
export function compareCost(samples: Sided<Sample[]>, matching: Matching): UserCost | null {
  const points = bothSides((side) =>
    matching.by === 'users'
      ? joinedLists(
          keptCells(matching).map((cell) =>
            cell[side].map((sample) => ({ sample, weight: cell.weight / cell[side].length })),
          ),
        )
      : unsaturated(samples[side]),
  );
  const withIdle = variesEnough(points.baseline) && variesEnough(points.candidate);
  const { baseline, candidate } = bothSides((side) => fitCost(points[side], withIdle));
  if (!baseline || !candidate) return null;
  const logRatio = withInterval(Math.log(candidate.perUserPercent / baseline.perUserPercent), (add) => {
    for (const point of points.baseline) add('baseline', point.sample, -baseline.influenceOf(point));
    for (const point of points.candidate) add('candidate', point.sample, candidate.influenceOf(point));
  });
  return { lines: { baseline, candidate }, ratio: asRatio(logRatio) };
}

/** The mean CPU at each of a score of loads. */
export function loadCurve(samples: Sample[]): [users: number, percent: number][] {
  const counted = samples.filter(({ users }) => users >= 0);
  const width = Math.max(1, largest(counted, ({ users }) => users) / levelCount);
  return [...groupBy(counted, ({ users }) => Math.round(users / width)).values()]
    .filter((level) => level.length >= leastAtLevel)
    .map((level): [number, number] => [
      total(level, ({ users }) => users) / level.length,
      total(level, ({ value }) => value) / level.length,
    ])
    .sort(([a], [b]) => a - b);
}

export interface Capacity {
  users: number;
  /** No host was seen with about that many. */
  extrapolated: boolean;
}

/** Where the hosts really crossed the ceiling, that is used. Otherwise the line is drawn on to it. */
export function capacityAt(ceilingPercent: number, line: CostLine, curve: [number, number][]): Capacity {
  const over = curve.findIndex(
    ([, percent], i) => percent >= ceilingPercent && (curve[i + 1]?.[1] ?? percent) >= ceilingPercent,
  );
  const [below, above] = [curve[over - 1], curve[over]];
  const byLine = Math.max(0, (ceilingPercent - (line.idlePercent ?? 0)) / line.perUserPercent);
  // A saturated level says only that the ceiling was passed, and not by how much.
  const isCrossed = below && above && above[1] < 90;
  const users = isCrossed
    ? below[0] + ((above[0] - below[0]) * (ceilingPercent - below[1])) / (above[1] - below[1])
    : byLine;
  return {
    users: Math.floor(users + 0.001),
    extrapolated: users > 1.05 * (curve.at(-1)?.[0] ?? 0) || users < 0.95 * (curve[0]?.[0] ?? 0),
  };
}
