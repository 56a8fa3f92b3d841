import quickselect from 'quickselect';
import { mean } from '../../core/statistics/summary';
import type { KeptVisit, Usual } from './facts';
import type { Phases, Visit } from './visit';
import { phases } from './visit';

/** It does not sort, which for a large site's logons would take seconds. */
export function medianOf(given: number[]): number | null {
  if (given.length === 0) return null;
  const values = [...given];
  const [lower, upper] = [(values.length - 1) >> 1, values.length >> 1];
  quickselect(values, lower);
  quickselect(values, upper, upper);
  return mean(values.slice(lower, upper + 1));
}

/** The medians of the logons among these. A phase counts only where it is known. */
export function usualOf(visits: { phases: Phases | null }[]): Usual {
  const columns = phases.map((phase) => ({ phase, values: [] as number[] }));
  for (const { phases: own } of visits) {
    if (!own) continue;
    for (const { phase, values } of columns) {
      const ms = own[phase];
      if (ms !== null) values.push(ms);
    }
  }
  const medians = Object.fromEntries(columns.map(({ phase, values }) => [phase, medianOf(values)])) as Phases;
  return { count: columns[0]?.values.length ?? 0, phases: medians };
}

export function kept({
  kind,
  atMs,
  endMs,
  end,
  user,
  machine,
  client,
  clientVersion,
  gateway,
  phases: own,
  reason,
}: Visit): KeptVisit {
  // A machine that was started for this very logon has not restarted since.
  const hasRestarted = (machine?.restartedAtMs ?? 0) > atMs + (own?.total ?? 0);
  return {
    kind,
    atMs,
    endMs,
    end,
    user,
    machine: machine?.name ?? null,
    hasRestarted,
    client,
    clientVersion,
    gateway,
    phases: own,
    reason,
  };
}

export const nearestCount = 5;

export const nearestTo = <Timed extends { atMs: number; phases: Phases | null }>(
  atMs: number,
  visits: Timed[],
  most = nearestCount,
): Timed[] =>
  visits
    .filter(({ phases: own }) => own)
    .sort((a, b) => Math.abs(a.atMs - atMs) - Math.abs(b.atMs - atMs))
    .slice(0, most);
