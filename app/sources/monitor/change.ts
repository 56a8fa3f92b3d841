// Finds the day on which something got worse.

import { isWeekend } from '../../core/evidence/period';
import type { Coded } from '../../core/statistics/cases';
import { commonFactors } from '../../core/statistics/common-factors';
import { separationOf } from '../../core/statistics/levels';
import { sum } from '../../core/statistics/summary';
import type { Gap } from './facts';
import type { Question } from './questions';

const leastADay = 5;

/** It must have stayed worse on every working day since. Weekends have other users, so they are left out of the test. */
export function changeIn(question: Question, { codes, keys }: Coded<number>): (Gap & { dayMs: number }) | null {
  const days = keys.map((dayMs) => ({ dayMs, all: 0, bad: 0, total: 0 }));
  question.values.forEach((value, i) => {
    const day = days[codes[i] as number];
    if (!day || Number.isNaN(value)) return;
    day.all++;
    day.bad += question.bad[i] as number;
    day.total += value;
  });
  const counts = (some: typeof days) => ({
    bad: sum(some.map(({ bad }) => bad)),
    all: sum(some.map(({ all }) => all)),
  });
  const [best] = days
    .map(({ dayMs }, i) => ({ dayMs, separation: separationOf(counts(days.slice(i)), counts(days.slice(0, i))) }))
    .sort((a, b) => b.separation - a.separation);
  if (!best?.separation) return null;

  const sides = keys.map((dayMs) => (isWeekend(dayMs) ? -1 : Number(dayMs >= best.dayMs)));
  const time = { keys: ['before', 'after'], codes: codes.map((code) => sides[code] ?? -1) };
  const [found] = commonFactors({ ...question, thenBad: [], alpha: question.alpha / days.length }, { time });
  if (!found?.isBlamed || found.level !== 'after') return null;
  const { count, inside, outside, low, high } = found;
  const later = days.filter(({ dayMs, all }) => dayMs > best.dayMs && all >= leastADay && !isWeekend(dayMs));
  const hasLasted = later.every(({ total, all }) => total / all > outside + (inside - outside) / 4);
  return hasLasted ? { dayMs: best.dayMs, count, inside, outside, low, high } : null;
}
