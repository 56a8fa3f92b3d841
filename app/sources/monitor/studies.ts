// What the slow logons, the failures, the drops and the high round trips each share, and since when.

import { groupBy } from '../../core/collections';
import { dayMs, hourMs, isWeekend } from '../../core/evidence/period';
import type { Study } from '../../core/statistics/common-factors';
import { asEvents, commonFactors } from '../../core/statistics/common-factors';
import type { LevelOf } from '../../core/statistics/levels';
import { separationOf } from '../../core/statistics/levels';
import { mean, sum } from '../../core/statistics/summary';
import type { Clock } from '../../formats/text/dates';
import type { Change, Factor, Outcome, SiteSummary, Split } from './facts';
import { kept, usualOf } from './usual';
import type { Visit } from './visit';

export type Question = Omit<Study<Visit, never>, 'factors'>;

const userOf = (visit: Visit): unknown => visit.user ?? visit.client;

/** The line between bad and good starts from the lower quartile, which stays put even if most of the site is slow. */
function ofTimes(
  visits: Visit[],
  msOf: (visit: Visit) => number | null | undefined,
  leastRatio: number,
  leastGapMs: number,
): Question {
  const items = visits.filter((one) => msOf(one));
  const badFromMs = 1.5 * (Float64Array.from(items, (one) => Number(msOf(one))).sort()[items.length >> 2] ?? 0);
  return {
    ...{ items, userOf, mostRepeats: 1, alpha: asEvents.alpha },
    caseOf: (one) => ({
      machine: one.machine,
      value: Math.log(Number(msOf(one))),
      isBad: Number(msOf(one)) > badFromMs,
    }),
    matters: (inside, outside) =>
      Math.exp(inside - outside) >= leastRatio && Math.exp(inside) - Math.exp(outside) >= leastGapMs,
  };
}

const ofEvents = (items: Visit[], isBad: (visit: Visit) => boolean): Question => ({
  ...{ items, userOf, ...asEvents },
  caseOf: (one) => ({ machine: one.machine, value: Number(isBad(one)), isBad: isBad(one) }),
});

export const questionsOf = (visits: Visit[]): Record<Outcome, Question> => ({
  logon: ofTimes(visits, ({ phases }) => phases?.total, 1.35, 3000),
  failure: ofEvents(visits, ({ kind }) => kind === 'failure'),
  drop: ofEvents(
    visits.filter(({ kind }) => kind !== 'failure'),
    ({ end }) => end === 'drop',
  ),
  'round-trip': ofTimes(visits, ({ roundTripMs }) => roundTripMs, 1.5, 50),
});

const hours = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, '0')}:00`);

const factorsOn = ({ toWallMs }: Clock): Record<Factor, LevelOf<Visit>> => ({
  machine: ({ machine }) => machine?.name ?? null,
  hypervisor: ({ machine }) => machine?.hypervisor ?? null,
  group: ({ machine }) => machine?.group ?? null,
  catalog: ({ machine }) => machine?.catalog ?? null,
  version: ({ machine }) => machine?.version ?? null,
  clientVersion: ({ clientVersion }) => clientVersion,
  gateway: ({ gateway }) => gateway,
  storefront: ({ storefront }) => storefront,
  hour: ({ atMs }) => hours[Math.floor((toWallMs(atMs) % dayMs) / hourMs)] ?? null,
});

const splitBy = (visits: Visit[], isInside: (visit: Visit) => boolean): Split => ({
  inside: usualOf(visits.filter(isInside)),
  outside: usualOf(visits.filter((one) => !isInside(one))),
});

/** The visits are in order of time. */
export function studyOf(outcome: Outcome, question: Question, clock: Clock): SiteSummary['studies'][number] {
  const { items, caseOf } = question;
  const factors = factorsOn(clock);
  const suspects = commonFactors({ ...question, factors }).map((one) => {
    const isInside = (visit: Visit): boolean => factors[one.factor](visit) === one.level;
    const example = one.isBlamed && items.findLast((visit) => isInside(visit) && caseOf(visit).isBad);
    return {
      ...one,
      logons: one.isBlamed && outcome === 'logon' ? splitBy(items, isInside) : null,
      example: example ? kept(example) : null,
    };
  });
  return { outcome, userCount: new Set(items.map(userOf)).size, suspects };
}

export const dayOf = ({ atMs }: Visit, { toWallMs }: Clock): number => dayMs * Math.floor(toWallMs(atMs) / dayMs);

const leastADay = 10;

/** The day from which it has been worse on every working day. Weekends have other users, so they are left out of the test. */
export function changeIn(outcome: Outcome, question: Question, clock: Clock): Change[] {
  const days = [...groupBy(question.items, (one) => dayOf(one, clock))].map(([day, own]) => {
    const cases = own.map(question.caseOf);
    return {
      day,
      all: own.length,
      bad: cases.filter(({ isBad }) => isBad).length,
      mean: mean(cases.map(({ value }) => value)),
    };
  });
  const counts = (some: typeof days) => ({
    bad: sum(some.map(({ bad }) => bad)),
    all: sum(some.map(({ all }) => all)),
  });
  const [best] = days
    .map(({ day }, i) => ({ day, separation: separationOf(counts(days.slice(i)), counts(days.slice(0, i))) }))
    .sort((a, b) => b.separation - a.separation);
  if (!best?.separation) return [];
  const isAfter = (visit: Visit): boolean => dayOf(visit, clock) >= best.day;
  const items = question.items.filter((one) => !isWeekend(dayOf(one, clock)));
  const factors = { time: (one: Visit) => (isAfter(one) ? 'after' : 'before') };
  const [found] = commonFactors({ ...question, items, factors, alpha: question.alpha / days.length });
  if (!found?.isBlamed || found.level !== 'after') return [];
  const { count, inside, outside, low, high } = found;
  const later = days.filter(({ day, all }) => day > best.day && all >= leastADay && !isWeekend(day));
  const hasLasted = later.every((one) => one.mean > outside + (inside - outside) / 4);
  return hasLasted
    ? [{ outcome, dayMs: best.day, count, inside, outside, low, high, logons: splitBy(question.items, isAfter) }]
    : [];
}
