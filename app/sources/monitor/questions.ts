// What counts as a bad logon, connection or round trip, and how large a gap must be to matter.

import type { Arranged } from '../../core/statistics/cases';
import type { Study } from '../../core/statistics/common-factors';
import { asEvents } from '../../core/statistics/common-factors';
import type { Outcome } from './facts';
import type { Visit } from './visit';

export interface Question extends Study {
  measure(visit: Visit): number;
}

export function questionsOf({ numbers, userEnds, machines }: Arranged<Visit>): Record<Outcome, Question> {
  const ofEvents = (measure: Question['measure']): Question => ({
    ...asEvents,
    userEnds,
    machines,
    measure,
    values: numbers(measure),
  });

  /** The line between bad and good starts from the lower quartile, which stays put even if most of the site is slow. */
  function ofTimes(
    msOf: (visit: Visit) => number | null | undefined,
    leastRatio: number,
    leastGapMs: number,
  ): Question {
    const question = ofEvents((visit) => Math.log(msOf(visit) || Number.NaN));
    const sorted = question.values.filter((value) => !Number.isNaN(value)).sort();
    return {
      ...question,
      mostRepeats: 1,
      badAbove: Math.log(1.5) + (sorted[sorted.length >> 2] ?? 0),
      matters: (inside, outside) =>
        Math.exp(inside - outside) >= leastRatio && Math.exp(inside) - Math.exp(outside) >= leastGapMs,
    };
  }

  return {
    logon: ofTimes(({ phases }) => phases?.total, 1.35, 3000),
    failure: ofEvents(({ kind }) => Number(kind === 'failure')),
    drop: ofEvents(({ kind, end }) => (kind === 'failure' ? Number.NaN : Number(end === 'drop'))),
    'round-trip': ofTimes(({ roundTripMs }) => roundTripMs, 1.5, 50),
  };
}
