// How the cases that have one value of a factor differ from the rest, where repeats by one user or machine are not independent.

import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { testOf } from './sampling-error';
import { mean, median, sum } from './summary';

export interface Case<Item> {
  item: Item;
  machine: unknown;
  /** The logarithm of a time, or 1 and 0 for something that did and did not happen. */
  value: number;
  isBad: boolean;
}

/** Null where the factor is not known. */
export type LevelOf<Item> = (item: Item) => string | null;

export interface Level {
  name: string;
  count: number;
  otherCount: number;
  badUserCount: number;
  /** The means of the values. */
  inside: number;
  outside: number;
  /** How well it separates bad from good, as a logarithmic likelihood ratio. */
  separation: number;
  /** The chance of that with users as the replicates. It is Chernoff's bound, which holds for rare events too. */
  p: number;
}

type Counts = { bad: number; all: number };

/** 0 unless the first has the greater share of bad ones. */
export function separationOf(inside: Counts, outside: Counts): number {
  if (!(inside.bad / inside.all > outside.bad / outside.all)) return 0;
  const share = (inside.bad + outside.bad) / (inside.all + outside.all);
  const term = (seen: number, expected: number): number => (seen > 1e-9 ? seen * Math.log(seen / expected) : 0);
  return sum([inside, outside].map(({ bad, all }) => term(bad, all * share) + term(all - bad, all * (1 - share))));
}

const none = (): Counts => ({ bad: 0, all: 0 });
const less = (a: Counts, b: Counts): Counts => ({ bad: a.bad - b.bad, all: a.all - b.all });
const newTally = () => ({
  cases: none(),
  total: 0,
  badUserCount: 0,
  users: none(),
  lostOutside: none(),
  ofUser: none(),
});

/** One user's cases count for `mostRepeats` at most. */
export function levelsOf<Item>(byUser: Case<Item>[][], levelOf: LevelOf<Item>, mostRepeats: number): Level[] {
  function addUser(to: Counts, bad: number, all: number, sign = 1): void {
    const weight = sign * Math.min(all, mostRepeats);
    to.all += weight;
    to.bad += all > 0 ? (weight * bad) / all : 0;
  }
  const whole = newTally();
  const tallies = new Map<string, ReturnType<typeof newTally>>();
  for (const cases of byUser) {
    const touched = [];
    let [bad, all] = [0, 0];
    for (const { item, value, isBad } of cases) {
      const name = levelOf(item);
      if (name === null) continue;
      const tally = tallies.get(name) ?? newTally();
      if (tally.ofUser.all++ === 0) touched.push(tally);
      tallies.set(name, tally);
      tally.ofUser.bad += Number(isBad);
      tally.total += value;
      whole.total += value;
      bad += Number(isBad);
      all++;
    }
    addUser(whole.users, bad, all);
    whole.cases.bad += bad;
    whole.cases.all += all;
    for (const tally of touched) {
      const own = tally.ofUser;
      addUser(tally.users, own.bad, own.all);
      // Outside this level, the user has only their other cases.
      addUser(tally.lostOutside, bad, all);
      addUser(tally.lostOutside, bad - own.bad, all - own.all, -1);
      tally.cases.bad += own.bad;
      tally.cases.all += own.all;
      tally.badUserCount += Number(own.bad > 0);
      own.bad = own.all = 0;
    }
  }
  return [...tallies].map(([name, { cases, total, badUserCount, users, lostOutside }]) => {
    const others = less(whole.cases, cases);
    return {
      ...{ name, badUserCount, count: cases.all, otherCount: others.all },
      inside: total / cases.all,
      outside: (whole.total - total) / others.all,
      separation: separationOf(cases, others),
      p: Math.exp(-separationOf(users, less(whole.users, lostOutside))),
    };
  });
}

/** With fewer, the spread between machines cannot be told, and only the users count. */
const leastMachines = 12;

/** The chance of the level's machines lying so far from the others, by the median spread between machines. */
function chanceByMachines(inside: number[], outside: number[]): number {
  if (inside.length === 0 || outside.length === 0 || inside.length + outside.length < leastMachines) return 0;
  const residuals = [inside, outside].flatMap((means) => {
    const middle = median(means);
    return means.length > 1 ? means.map((one) => Math.abs(one - middle)) : [];
  });
  const error = 1.4826 * median(residuals) * Math.sqrt(1 / inside.length + 1 / outside.length);
  const gap = mean(inside) - mean(outside);
  // A median spread is worth about two fifths of the degrees of freedom.
  return gap > 0 ? tCdf(-gap / error, 0.4 * residuals.length) : 1;
}

/** The 95% interval of the gap between the means, by the wider of the errors over users and over machines. */
export function examine<Item>(
  byUser: Case<Item>[][],
  levelOf: LevelOf<Item>,
  level: Level,
): { low: number; high: number; pByMachines: number } {
  const machines = new Map<unknown, { influence: number; totals: [number, number]; counts: [number, number] }>();
  let [userVariance, insideUserCount] = [0, 0];
  for (const cases of byUser) {
    let [ofUser, isInside] = [0, false];
    for (const { item, value, machine } of cases) {
      const name = levelOf(item);
      if (name === null) continue;
      const side = name === level.name ? 0 : 1;
      const influence = side === 0 ? (value - level.inside) / level.count : (level.outside - value) / level.otherCount;
      ofUser += influence;
      isInside ||= side === 0;
      if (machine === null) continue;
      const own = machines.get(machine) ?? { influence: 0, totals: [0, 0], counts: [0, 0] };
      machines.set(machine, own);
      own.influence += influence;
      own.totals[side] += value;
      own.counts[side]++;
    }
    userVariance += ofUser ** 2;
    insideUserCount += Number(isInside);
  }
  const all = [...machines.values()];
  const meansOn = (side: 0 | 1): number[] =>
    all.flatMap(({ totals, counts }) => (counts[side] > 0 ? totals[side] / counts[side] : []));
  const variance = Math.max(userVariance, sum(all.map(({ influence }) => influence ** 2)));
  const { low, high } = testOf(level.inside - level.outside, { variance, degrees: Math.max(1, insideUserCount - 1) });
  return { low, high, pByMachines: chanceByMachines(meansOn(0), meansOn(1)) };
}
