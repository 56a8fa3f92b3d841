// How Monitor's times, phases and effects are said.

import { count, durationMs, joined, percent, ratio, say, time } from '../../core/report/phrase';
import type { Phrase, TextValue } from '../../core/report/value';
import { clockIn, wallText } from '../../formats/text/dates';
import type { Gap, MonitorFacts, Outcome } from '../../sources/monitor/facts';
import type { Phase, Phases } from '../../sources/monitor/visit';
import { phaseNames, phases } from '../../sources/monitor/visit';

export const minuteOf = (atMs: number, { timeZone }: MonitorFacts): TextValue =>
  time(wallText(clockIn(timeZone).toWallMs(atMs)).slice(0, 16));
/** Those that are empty are left out. */
export const sentences = (...all: Phrase[]): Phrase =>
  joined(
    all.filter(({ length }) => length > 0),
    ' ',
  );

export const dateOf = (dayMs: number): TextValue => time(wallText(dayMs).slice(0, 10));
export const durationCell = (ms: number | null | undefined): Phrase => (typeof ms === 'number' ? [durationMs(ms)] : []);

/** The phase that has grown most. One that the usual lacks, such as a machine's start, counts in full. */
export function phaseThatGrew(now: Phases, usual: Phases | null): { phase: Phase; byMs: number } | undefined {
  const grown = phases
    .filter((phase) => phase !== 'total')
    .map((phase) => ({ phase, byMs: (now[phase] ?? 0) - (usual?.[phase] ?? 0) }));
  const [most] = grown.sort((a, b) => b.byMs - a.byMs);
  // Where no phase has a third of the gap, the time lies between them.
  return most && most.byMs > Math.max(0, ((now.total ?? 0) - (usual?.total ?? 0)) / 3) ? most : undefined;
}

export function inPhase(now: Phases, usual: Phases | null): Phrase {
  const grown = phaseThatGrew(now, usual);
  if (!grown) return [];
  const name = [phaseNames[grown.phase]];
  return usual
    ? say`${name} takes ${durationMs(grown.byMs)} longer.`
    : say`The longest phase is ${name}, with ${durationMs(grown.byMs)}.`;
}

export const outcomes: Record<Outcome, { name: string; claim: string; isTime: boolean }> = {
  logon: { name: 'Slow logons', claim: 'Logons are slower', isTime: true },
  failure: { name: 'Failed connections', claim: 'More connections fail', isTime: false },
  drop: { name: 'Disconnects', claim: 'More sessions are disconnected', isTime: false },
  'round-trip': { name: 'High round trip', claim: 'The round trip is higher', isTime: true },
};

export const meanOf = (outcome: Outcome, value: number): Phrase => [
  outcomes[outcome].isTime ? durationMs(Math.exp(value)) : percent(100 * value),
];

export const againstOf = (outcome: Outcome, { inside, outside }: Gap): Phrase =>
  say`${meanOf(outcome, inside)} against ${meanOf(outcome, outside)}`;

/** With its 95% interval. */
export function effectOf(outcome: Outcome, { inside, outside, low, high }: Gap): Phrase {
  const { isTime } = outcomes[outcome];
  const shown = (gap: number): Phrase => [isTime ? ratio(Math.exp(gap)) : count(Math.min(100, 100 * gap))];
  return say`${shown(inside - outside)}${isTime ? [] : [' percentage points']} (95% interval ${shown(low)} to ${shown(high)})`;
}
