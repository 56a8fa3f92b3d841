// How the cases that have one value of a factor differ from the rest, where repeats by one user or machine are not independent.

import tCdf from '@stdlib/stats-base-dists-t-cdf';
import type { Cases, Coded } from './cases';
import { testOf } from './sampling-error';
import { mean, median, sum } from './summary';

export interface Level {
  code: number;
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
type Tally = ReturnType<typeof newTally>;

/** One user's cases count for `mostRepeats` at most. */
export function levelsOf(
  { userEnds, values, bad }: Cases,
  { codes, keys }: Coded<string>,
  mostRepeats: number,
): Level[] {
  function addUser(to: Counts, badCount: number, count: number, sign = 1): void {
    const weight = sign * Math.min(count, mostRepeats);
    to.all += weight;
    to.bad += count > 0 ? (weight * badCount) / count : 0;
  }
  const [whole, tallies] = [newTally(), keys.map(newTally)];
  let i = 0;
  for (const end of userEnds) {
    const touched: Tally[] = [];
    let badCount = 0;
    let count = 0;
    for (; i < end; i++) {
      const value = values[i] as number;
      if ((codes[i] as number) < 0 || Number.isNaN(value)) continue;
      const tally = tallies[codes[i] as number] as Tally;
      if (tally.ofUser.all++ === 0) touched.push(tally);
      tally.ofUser.bad += bad[i] as number;
      tally.total += value;
      badCount += bad[i] as number;
      count++;
    }
    addUser(whole.users, badCount, count);
    whole.cases.bad += badCount;
    whole.cases.all += count;
    for (const tally of touched) {
      const own = tally.ofUser;
      addUser(tally.users, own.bad, own.all);
      // Outside this level, the user has only their other cases.
      addUser(tally.lostOutside, badCount, count);
      addUser(tally.lostOutside, badCount - own.bad, count - own.all, -1);
      tally.cases.bad += own.bad;
      tally.cases.all += own.all;
      tally.badUserCount += Number(own.bad > 0);
      own.bad = 0;
      own.all = 0;
    }
  }
  whole.total = sum(tallies.map(({ total }) => total));
  return tallies.map(({ cases, total, badUserCount, users, lostOutside }, code) => {
    const others = less(whole.cases, cases);
    return {
      code,
      name: keys[code] as string,
      badUserCount,
      count: cases.all,
      otherCount: others.all,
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
export function examine(
  { userEnds, values, machines }: Cases,
  { codes }: Coded<string>,
  level: Level,
): { low: number; high: number; pByMachines: number } {
  const byMachine = machines.keys.map(() => ({
    influence: 0,
    inside: { total: 0, count: 0 },
    outside: { total: 0, count: 0 },
  }));
  let [userVariance, insideUserCount, i] = [0, 0, 0];
  for (const end of userEnds) {
    let ofUser = 0;
    let hasInside = false;
    for (; i < end; i++) {
      const value = values[i] as number;
      if ((codes[i] as number) < 0 || Number.isNaN(value)) continue;
      const isInside = codes[i] === level.code;
      const influence = isInside ? (value - level.inside) / level.count : (level.outside - value) / level.otherCount;
      ofUser += influence;
      hasInside ||= isInside;
      const machine = byMachine[machines.codes[i] as number];
      if (!machine) continue;
      const side = isInside ? machine.inside : machine.outside;
      machine.influence += influence;
      side.total += value;
      side.count++;
    }
    userVariance += ofUser ** 2;
    insideUserCount += Number(hasInside);
  }
  const meansOn = (side: 'inside' | 'outside'): number[] =>
    byMachine.flatMap(({ [side]: { total, count } }) => (count > 0 ? total / count : []));
  const variance = Math.max(userVariance, sum(byMachine.map(({ influence }) => influence ** 2)));
  const { low, high } = testOf(level.inside - level.outside, { variance, degrees: Math.max(1, insideUserCount - 1) });
  return { low, high, pByMachines: chanceByMachines(meansOn('inside'), meansOn('outside')) };
}
