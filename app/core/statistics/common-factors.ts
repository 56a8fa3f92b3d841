// What the bad cases share. The method and its error rates are in docs/monitor.md.

import { groupBy } from '../collections';
import type { Cases, Coded } from './cases';
import type { Level } from './levels';
import { examine, levelsOf } from './levels';

export interface Study extends Cases {
  /** Other ways to tell bad from good, each of which is tried when the one before has no more to blame. */
  thenBad?: Uint8Array[];
  /** How many of one user's cases count as independent. */
  mostRepeats: number;
  /** Whether a gap between the means is large enough to act on. */
  matters(inside: number, outside: number): boolean;
  /** A bound on the chance of blaming anything where nothing differs. It is far from reached. */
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
 * Of two factors that have the same cases, the earlier is named.
 */
export function commonFactors<Factor extends string>(
  study: Study,
  factors: Record<Factor, Coded<string>>,
): Suspect<Factor>[] {
  const { mostRepeats, matters, alpha } = study;
  const cases = { ...study, values: study.values.slice() };
  const columns = (Object.keys(factors) as Factor[]).map((factor) => ({ factor, coded: factors[factor] }));
  type Candidate = Level & { factor: Factor; coded: Coded<string> };

  const areTwins = (one: Candidate, other: Candidate): boolean =>
    one.factor !== other.factor &&
    one.count === other.count &&
    one.coded.codes.every(
      (code, i) => Number.isNaN(cases.values[i]) || (code === one.code) === (other.coded.codes[i] === other.code),
    );

  function round() {
    const tested = columns
      .flatMap((own) => levelsOf(cases, own.coded, mostRepeats).map((level): Candidate => Object.assign(level, own)))
      .filter(({ count, otherCount }) => count >= leastBadUsers && otherCount > 0);
    const ranked = tested
      .filter(({ badUserCount, separation }) => badUserCount >= leastBadUsers && separation > 0)
      .sort((a, b) => b.separation - a.separation);
    const isLikely = (one: Candidate): boolean => matters(one.inside, one.outside) && one.p * tested.length <= alpha;
    function suspectOf(one: Candidate): Suspect<Factor> {
      const { factor, name, count, inside, outside } = one;
      const { low, high, pByMachines } = examine(cases, one.coded, one);
      const isBlamed = isLikely(one) && pByMachines * one.coded.keys.length <= alpha;
      const alike = ranked
        .filter((other) => isBlamed && areTwins(one, other))
        .map((other) => ({ factor: other.factor, level: other.name }));
      return { factor, level: name, count, inside, outside, low, high, isBlamed, alike };
    }
    const best = ranked
      .filter(isLikely)
      .slice(0, mostExamined)
      .find((one) => suspectOf(one).isBlamed);
    return { ranked, suspectOf, best };
  }

  let now = round();
  const worstOfEach = [...groupBy(now.ranked, ({ factor }) => factor).values()].map(([worst]) => now.suspectOf(worst));
  const blamed: Suspect<Factor>[] = [];
  for (
    const later = [...(study.thenBad ?? [])];
    blamed.length < mostBlamed && (now.best || later.length > 0);
    now = round()
  ) {
    const { best } = now;
    if (best) blamed.push(now.suspectOf(best));
    else cases.bad = later.shift() ?? cases.bad;
    best?.coded.codes.forEach((own, i) => {
      if (own === best.code) cases.values[i] = Number.NaN;
    });
  }
  const named = new Set(blamed.flatMap((one) => [one, ...one.alike]).map(({ factor }) => factor));
  return [
    ...blamed,
    ...worstOfEach.filter(({ factor }) => !named.has(factor)).map((one) => ({ ...one, isBlamed: false, alike: [] })),
  ];
}

/** For something that happens or not, such as a failure. It matters from twice as often, and two points more. */
export const asEvents = (values: Float64Array) => ({
  values,
  bad: new Uint8Array(values),
  mostRepeats: 3,
  matters: (inside: number, outside: number): boolean => inside >= 2 * outside && inside - outside >= 0.02,
  alpha: 0.03,
});
