import { create } from 'zustand';
import type { Report } from '../../core/report/report';
import type { Gauge } from '../../core/sources/collector';
import type { HostProgress, ProbeInfo, Result, RunRequest } from '../../engine/api';
import { useApp } from './app-state';
import { bridge, call } from './engine';

/** The dialog that a run is showing. A `quiet` one waits for progress, so that a small file opens without a flash. */
export type RunStage =
  | { type: 'password'; user: string; answer(password: string | null): void }
  | { type: 'consent'; probes: ProbeInfo[]; hosts: string[]; census: Report | null; answer(consent: boolean): void }
  | { type: 'working'; title: string; quiet: boolean; cancel(): void };

interface RunState {
  stage: RunStage | null;
  progress: Record<string, HostProgress>;
  /** The values to chart so far, by the same keys. */
  gauges: Record<string, (Gauge & { atMs: number })[]>;
}

export const useRun = create<RunState>(() => ({ stage: null, progress: {}, gauges: {} }));

export function noteProgress(event: HostProgress): void {
  const key = `${event.side} ${event.host}`;
  const added = (event.gauges ?? []).map((gauge) => ({ ...gauge, atMs: Date.now() }));
  useRun.setState(({ progress, gauges }) => ({
    progress: { ...progress, [key]: event },
    gauges: added.length > 0 ? { ...gauges, [key]: [...(gauges[key] ?? []), ...added] } : gauges,
  }));
}

/** What gave each result that came from files alone, so that they can be read again in another way. */
export const requestOf = new Map<string, RunRequest>();

/** Does the engine's work behind the progress dialog, which the caller takes down. */
export async function withProgress<Value>(
  title: string,
  ask: () => Promise<Value>,
  quiet = false,
): Promise<{ result: Value; cancelled: boolean }> {
  let cancelled = false;
  function cancel(): void {
    cancelled = true;
    bridge.cancel();
  }
  useRun.setState({ stage: { type: 'working', title, quiet, cancel }, progress: {}, gauges: {} });
  const result = await ask();
  return { result, cancelled };
}

export async function work(
  title: string,
  request: RunRequest,
  quiet = false,
): Promise<{ result: Result; cancelled: boolean }> {
  const { mappings } = useApp.getState().stored;
  const { result, cancelled } = await withProgress(
    title,
    () => call('run', { ...request, mappings, deferTables: true }),
    quiet,
  );
  if (!request.probes?.length && !result.inputs?.whole) requestOf.set(result.createdAt, request);
  return { result, cancelled };
}

/** For one run at a time, with all its dialogs. Gives null if another is under way. */
export async function alone<Value>(run: () => Promise<Value | null>): Promise<Value | null> {
  if (useRun.getState().stage) return null;
  try {
    return await run();
  } finally {
    useRun.setState({ stage: null });
  }
}
