import type { Side } from '../core/evidence/evidence';
import type { Verdict } from '../core/judging/verdict';
import type { Gauge } from '../core/sources/collector';

export interface HostProgress {
  /** Or a file's name. */
  host: string;
  side: Side | null;
  state: 'waiting' | 'running' | 'done' | 'failed';
  activity: string;
  /** How much of this host's work is over, from 0 to 1. */
  share: number;
  /** Of a host that is done, judged by itself. */
  verdict?: Verdict;
  /** The latest values to chart. */
  gauges?: Gauge[];
}

const quietMs = 150;

/** Empty until the pace has been seen for a second. */
function timeLeft(elapsedMs: number, share: number): string {
  if (elapsedMs < 1000 || !(share > 0.01 && share < 1)) return '';
  const seconds = Math.ceil((elapsedMs * (1 - share)) / share / 1000);
  return `, about ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}

/** Reports on a file now and then, and not at all if it is read in a moment. */
export function fileProgress(name: string, side: Side | null, onProgress: (progress: HostProgress) => void) {
  let lastAt = performance.now();
  let shown = false;
  let stage = { verb: '', startedAt: lastAt };
  return {
    report(verb: string, share: number): void {
      if (verb !== stage.verb) stage = { verb, startedAt: performance.now() };
      if (performance.now() - lastAt < quietMs) return;
      lastAt = performance.now();
      shown = true;
      const activity = `${verb}, ${Math.floor(100 * share)}%${timeLeft(lastAt - stage.startedAt, share)}`;
      onProgress({ host: name, side, state: 'running', activity, share });
    },
    end(state: 'done' | 'failed', activity: string): void {
      if (shown) onProgress({ host: name, side, state, activity, share: 1 });
    },
  };
}
