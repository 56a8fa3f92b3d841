import { messageOf } from '../../core/errors';
import { isUrl, parseHostAddress } from '../../core/evidence/host-address';
import { formatPhrase } from '../../core/report/format';
import { retryOf } from '../../core/snapshot/snapshot';
import type { Result, RunRequest } from '../../engine/api';
import { toggled } from '../common/toggled';
import { notify, useApp } from './app-state';
import { askConnection } from './connection';
import { call } from './engine';
import { keepRun, referTo, showResult } from './results';
import { alone, useRun, work } from './run-stage';
import { accountsOf, machinesOff, shellHostsOf, staleSites } from './sites';

export interface FinishedRun {
  result: Result;
  cancelled: boolean;
  /** Where it was kept automatically, or why it could not be. */
  kept: { path: string } | { error: string };
}

type RunChoice = Required<Pick<RunRequest, 'probes' | 'parameters' | 'inputs'>> &
  Pick<RunRequest, 'thresholds' | 'verify'>;

async function keep(result: Result): Promise<FinishedRun['kept']> {
  try {
    return { path: await keepRun(result) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

type Ran = Omit<FinishedRun, 'kept'>;

async function runAsked(given: RunChoice): Promise<Ran | null> {
  const named = Object.values(given.inputs).flatMap((input) => input.hosts ?? []);
  const { catalogue, stored } = useApp.getState();
  const chosen = catalogue.probes.filter(({ id }) => given.probes.includes(id));
  const taken = chosen.flatMap(({ parameters }) => parameters);
  // A site that was added knows its own account.
  const ofSite = Object.entries(stored.sites.find(({ address }) => named.includes(address))?.parameters ?? {});
  const known = Object.fromEntries(ofSite.filter(([name]) => taken.some((one) => one.name === name)));
  const parameters = { ...known, ...given.parameters };

  const usesShell = (host: string): boolean => chosen.some((one) => !one.overHttp && !(one.takesUrls && isUrl(host)));
  const stale = staleSites(named);
  const winrmHosts = [...named.filter(usesShell), ...stale.flatMap(shellHostsOf)].filter(
    (host) => parseHostAddress(host).transport === 'winrm',
  );
  const accounts = taken.flatMap(({ name, input }) => (input === 'account' && parameters[name]) || []);
  const connection = await askConnection(winrmHosts, [...accounts, ...stale.flatMap(accountsOf)], stale.length > 0);
  const switchedOff = connection && (await machinesOff(stale, connection));
  if (!connection || !switchedOff) return null;
  const choice = { ...given, parameters, switchedOff };
  const hosts = toggled(named, switchedOff, false);

  const probes = chosen.filter(({ effect }) => effect !== 'reads');
  if (probes.length > 0 && hosts.length > 0) {
    const counted = probes.some(({ overHttp }) => !overHttp)
      ? await work('Counting the users on each host', {
          ...connection,
          probes: catalogue.usualProbes.census,
          inputs: { all: { hosts } },
        })
      : null;
    // The run itself would try a refused password a second time.
    const refusal = counted?.result.report.errors.find(({ cause }) => cause === 'credentials');
    if (refusal) throw new Error(formatPhrase([...refusal.message, ' ', ...(refusal.nextStep ?? [])]));
    const asked = (answer: (consent: boolean) => void): void =>
      useRun.setState({ stage: { type: 'consent', probes, hosts, census: counted?.result.report ?? null, answer } });
    if (counted?.cancelled || !(await new Promise<boolean>(asked))) return null;
  }

  return work(choice.verify ? 'Verifying the copy' : hosts.length > 0 ? 'Probing hosts' : 'Reading files', {
    ...choice,
    ...connection,
    consent: true,
  });
}

/** Asks for what the run needs, then runs it with progress. Resolves with null if the admin backs out before it starts. */
export async function startRun(
  choice: RunChoice,
  completed = async (result: Result): Promise<Result> => result,
): Promise<FinishedRun | null> {
  return alone(async () => {
    const ran = await runAsked(choice);
    const result = ran && (await completed(ran.result));
    return ran && result && { ...ran, result, kept: await keep(result) };
  });
}

/** A large result takes seconds to keep, so it is shown first. */
export async function runAndShow(choice: RunChoice): Promise<void> {
  const ran = await alone(() => runAsked(choice));
  if (!ran) return;
  showResult(ran.result);
  const kept = await keep(ran.result);
  if ('error' in kept) notify('warning', `Save this result yourself, because it could not be kept: ${kept.error}`);
}

export async function retryFailedHosts(result: Result): Promise<void> {
  const finished = await startRun(
    {
      ...retryOf(result),
      thresholds: result.settings.thresholds,
      inputs: { all: { hosts: result.failedHosts } },
    },
    (retried) => call('withRetried', { result: referTo(result), retried: referTo(retried) }),
  );
  if (!finished) return;
  showResult(finished.result);
  if ('error' in finished.kept) throw new Error(finished.kept.error);
}
