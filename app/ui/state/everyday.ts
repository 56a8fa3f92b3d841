// The jobs that start with one click, from the start page or from the search.

import { useApp } from './app-state';
import { call } from './engine';
import { showResult } from './results';
import { startRun } from './runs';

/** Without hosts, it checks all that the admin has typed in, or else this machine. */
export async function checkHealth(given?: string[]): Promise<void> {
  const hosts = given ?? useApp.getState().stored.hosts.map(({ address }) => address);
  const finished = await startRun({
    probes: ['health'],
    parameters: {},
    inputs: { all: { hosts: hosts.length > 0 ? hosts : ['local'] } },
  });
  if (!finished) return;
  showResult(finished.result);
  useApp.setState({ resultTab: 'problems' });
}

export const showSample = async (id: string): Promise<void> => showResult(await call('openSample', id));
