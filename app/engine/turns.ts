import { setMaxListeners } from 'node:events';

/** Lets one piece of work go on at a time, in the order of asking. */
export interface Turns {
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
  /** For the work that has the turn: goes to the back of the queue, and resolves at its next turn. */
  pass(): Promise<void>;
}

export function createTurns(): Turns {
  const queue: (() => void)[] = [];
  const take = (): Promise<void> => new Promise((begin) => queue.push(begin) === 1 && begin());
  function give(): void {
    queue.shift();
    queue[0]?.();
  }
  return {
    inTurn: (work) => take().then(work).finally(give),
    pass() {
      give();
      return take();
    },
  };
}

/** For work that must be done even after a cancel. */
export const neverAborted = new AbortController().signal;
setMaxListeners(0, neverAborted);
