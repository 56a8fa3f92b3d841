// What the bad cases share. The method and its error rates are in docs/monitor.md.

import { groupBy } from '../collections';
import type { Case, Level, LevelOf } from './levels';
import { examine, levelsOf } from './levels';

export interface Study<Item, Factor extends string> {
  items: Item[];
  userOf(item: Item): unknown;
  caseOf(item: Item): Omit<Case<Item>, 'item'>;
  /** Of two that have the same cases, the earlier is named. */
  factors: Record<Factor, LevelOf<Item>>;
  /** How many of one user's cases count as independent. */
  mostRepeats: number;
  /** Whether a gap between the means is large enough to act on. */
  matters(inside: number, outside: number): boolean;
  /** The chance of blaming anything where nothing differs. */
  alpha: number;
}

export interface Suspect<Factor extends string> extends Pick<Level, 'count' | 'inside' | 'outside'> {
  factor: Factor;
  level: string;
  /** Of the gap between the means. */
  low: number;
  high: number;
  isBlamed: boolean;
  /** The other factors that have the same cases, and so cannot be told from this one. */
  alike: { factor: Factor; level: string }[];
}

const [leastBadUsers, mostBlamed, mostExamined] = [3, 3, 12];

/**
 * Blames the level that best separates bad from good, sets its cases aside, and looks again. So what merely goes with it
 * is not blamed. After the blamed ones come the other factors' worst levels, as they were before anything was set aside.
 */
export function commonFactors<Item, Factor extends string>(study: Study<Item, Factor>): Suspect<Factor>[] {
  const { factors, mostRepeats, matters, alpha } = study;
  const names = Object.keys(factors) as Factor[];
  type Candidate = Level & { factor: Factor };

  function round(byUser: Case<Item>[][]) {
    const levels = names.flatMap((factor) =>
      levelsOf(byUser, factors[factor], mostRepeats).map((level): Candidate => ({ ...level, factor })),
    );
    const tested = levels.filter(({ count, otherCount }) => count >= leastBadUsers && otherCount > 0);
    const ranked = tested
      .filter(({ badUserCount, separation }) => badUserCount >= leastBadUsers && separation > 0)
      .sort((a, b) => b.separation - a.separation);
    function suspectOf(one: Candidate): Suspect<Factor> {
      const { factor, name, count, inside, outside, p } = one;
      const { low, high, pByMachines } = examine(byUser, factors[factor], one);
      const isBlamed = matters(inside, outside) && Math.max(p, pByMachines) * tested.length <= alpha;
      const twins = ranked.filter(
        (other) => other.factor !== factor && other.count === count && Math.abs(other.inside - inside) < 1e-9,
      );
      const isTwin = (other: Candidate): boolean =>
        byUser.every((cases) =>
          cases.every(({ item }) => (factors[factor](item) === name) === (factors[other.factor](item) === other.name)),
        );
      const alike = isBlamed ? twins.filter(isTwin).map((other) => ({ factor: other.factor, level: other.name })) : [];
      return { factor, level: name, count, inside, outside, low, high, isBlamed, alike };
    }
    return {
      ranked,
      suspectOf,
      isLikely: (one: Candidate) => matters(one.inside, one.outside) && one.p * tested.length <= alpha,
    };
  }

  let byUser = [...groupBy(study.items, study.userOf).values()].map((own) =>
    own.map((item) => ({ item, ...study.caseOf(item) })),
  );
  const first = round(byUser);
  const blamed: Suspect<Factor>[] = [];
  for (let now = first; blamed.length < mostBlamed; now = round(byUser)) {
    const { ranked, suspectOf, isLikely } = now;
    const best = ranked
      .filter(isLikely)
      .slice(0, mostExamined)
      .find((one) => suspectOf(one).isBlamed);
    if (!best) break;
    blamed.push(suspectOf(best));
    byUser = byUser.map((cases) => cases.filter(({ item }) => factors[best.factor](item) !== best.name));
  }
  const named = new Set(blamed.flatMap((one) => [one, ...one.alike]).map(({ factor }) => factor));
  const runnersUp = [...groupBy(first.ranked, ({ factor }) => factor)].flatMap(([factor, [worst]]) =>
    named.has(factor) ? [] : { ...first.suspectOf(worst), isBlamed: false, alike: [] },
  );
  return [...blamed, ...runnersUp];
}

/** For something that happens or not, such as a failure. It matters from twice as often, and two points more. */
export const asEvents = {
  mostRepeats: 3,
  matters: (inside: number, outside: number): boolean => inside >= 2 * outside && inside - outside >= 0.02,
  alpha: 0.01,
};
