import { median } from '../../core/statistics/summary';
import type { KeptVisit, Usual } from './facts';
import type { Phases, Visit } from './visit';
import { phases } from './visit';

/** A typed array sorts many times faster. */
export function medianOf(values: number[]): number | null {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return sorted.length > 0 ? median([...sorted.subarray(Math.floor(middle), Math.ceil(middle) + 1)]) : null;
}

/** The medians of the logons among these. A phase counts only where it is known. */
export function usualOf(visits: { phases: Phases | null }[]): Usual {
  const timed = visits.map((one) => one.phases).filter((one) => one !== null);
  const medians = phases.map((phase) => [phase, medianOf(timed.map((one) => one[phase]).filter((ms) => ms !== null))]);
  return { count: timed.length, phases: Object.fromEntries(medians) };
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
