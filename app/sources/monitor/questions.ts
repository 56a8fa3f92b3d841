// What counts as a bad logon, connection or round trip, and how large a gap must be to matter.

import type { Arranged, Coded } from '../../core/statistics/cases';
import type { Study } from '../../core/statistics/common-factors';
import { asEvents } from '../../core/statistics/common-factors';
import type { Outcome } from './facts';
import type { Visit } from './visit';

export interface Question extends Study {
  measure(visit: Visit): number;
}

/** The line starts from the lower quartile of each case's own kind, which stays put even if most of that kind is slow. */
function slowAmong(logarithms: Float64Array, kindAt: (index: number) => number): Uint8Array {
  const byKind: number[][] = [];
  logarithms.forEach((value, i) => {
    const own = byKind[kindAt(i)] ?? [];
    byKind[kindAt(i)] = own;
    if (!Number.isNaN(value)) own.push(value);
  });
  const lines = byKind.map((own) => Math.log(1.5) + (Float64Array.from(own).sort()[own.length >> 2] ?? 0));
  return new Uint8Array(logarithms.length).map((_, i) =>
    Number((logarithms[i] as number) > (lines[kindAt(i)] as number)),
  );
}

export function questionsOf(
  { numbers, userEnds, machines }: Arranged<Visit>,
  groups: Coded<string>,
): Record<Outcome, Question> {
  const ofEvents = (measure: Question['measure']): Question => ({
    ...asEvents(numbers(measure)),
    userEnds,
    machines,
    measure,
  });

  /** Desktops are slower than applications, which would hide a slow host among them. So each delivery group has its own line first. */
  function ofTimes(
    msOf: (visit: Visit) => number | null | undefined,
    leastRatio: number,
    leastGapMs: number,
  ): Question {
    const question = ofEvents((visit) => Math.log(msOf(visit) || Number.NaN));
    return {
      ...question,
      mostRepeats: 1,
      bad: slowAmong(question.values, (i) => 1 + (groups.codes[i] as number)),
      thenBad: [slowAmong(question.values, () => 0)],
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
