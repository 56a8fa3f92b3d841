import type { Failure } from '../../core/evidence/failure';
import { FailureError, failure } from '../../core/evidence/failure';
import { parseHostAddress } from '../../core/evidence/host-address';
import type { CallOptions } from '../../core/sources/script';
import { findPowerShell } from '../powershell/executable';
import type { Lane } from '../powershell/pool';
import type { CallResult } from '../powershell/shell';
import type { ProbeCall } from '../powershell/wire';
import type { WinrmSettings } from '../requests';
import { neverAborted } from '../turns';
import type { Accounts } from './accounts';
import { sessionTarget } from './connection';
import { trySshPort, tryWinrmPort } from './ports';
import { signInByWinrm } from './sign-in';

// The way to one host's PowerShell, for all the collectors of a run.

export interface LineSettings {
  timeoutS: number;
  winrm: WinrmSettings;
  hostUsers: Record<string, string>;
  accounts: Accounts;
  signal: AbortSignal;
}

type Call = Pick<ProbeCall, 'scriptPath' | 'arguments'>;

/** Its time limit covers all the host's calls, but not its waits for other hosts. */
export interface HostLine {
  /** Starts to try the host's port, so that the wait for a silent one is over by its turn. */
  tryPort(): void;
  /** Throws `FailureError` if nothing can be asked of the host. */
  open(lane: Lane): Promise<void>;
  /** Gives what the script printed, or throws `FailureError`. */
  call(lane: Lane, call: Call, options?: CallOptions): Promise<string>;
  /** Is made even after a cancel or a time-out. A host that was never reached has nothing to tidy up. */
  lastCall(lane: Lane, call: Call): Promise<Failure | null>;
  allow(seconds: number): void;
  hasEnded(): boolean;
  hangUp(lane: Lane): Promise<void>;
}

export function createHostLine(name: string, settings: LineSettings): HostLine {
  const { timeoutS, hostUsers, signal } = settings;
  const winrm = { ...settings.winrm, ...(Object.hasOwn(hostUsers, name) && { user: hostUsers[name] }) };
  const address = parseHostAddress(name);
  const target = sessionTarget(address, winrm, timeoutS);
  const account = address.transport === 'winrm' ? settings.accounts(winrm.user) : null;
  const executable = findPowerShell(address.transport === 'ssh');
  const shellIn = (lane: Lane) => (executable ? lane({ executable, secret: account?.password ?? null }) : null);
  let leftMs = 1000 * timeoutS;
  let [isTried, hasSession, wasReached] = [false, false, false];
  let portTrial: Promise<Failure | null> | undefined;
  /** Why nothing more can be asked of the host. */
  let ended: Failure | null = null;

  async function send(lane: Lane, call: Call, limitMs: number, until = signal): Promise<CallResult> {
    const result = (await shellIn(lane)?.call({ ...call, target }, limitMs, until)) ?? {
      failure: failure(findPowerShell() ? 'no-ssh-client' : 'powershell-missing'),
      endsHost: true,
      elapsedMs: 0,
    };
    hasSession = 'output' in result || !result.endsHost;
    wasReached ||= hasSession || ('failure' in result && ['cancelled', 'timeout'].includes(result.failure.cause));
    return result;
  }

  function tryPort(): void {
    if (executable && address.transport === 'winrm') portTrial ??= tryWinrmPort(address, winrm, settings);
    if (executable && address.transport === 'ssh') portTrial ??= trySshPort(address, settings);
  }

  async function obstacle(lane: Lane): Promise<Failure | null> {
    const stopped = account?.stopped() ?? (signal.aborted ? failure('cancelled') : null);
    if (stopped || isTried || !executable) return stopped;
    isTried = true;
    // ssh finds a silent host by itself. Its port is tried only to keep a fleet's shells from waiting.
    if (address.transport === 'winrm') tryPort();
    const closed = (await portTrial) ?? null;
    if (closed || !account?.password) return closed;
    return signInByWinrm(account, name, winrm, () => send(lane, { scriptPath: null, arguments: [] }, 1000 * timeoutS));
  }

  async function open(lane: Lane): Promise<void> {
    ended ??= await obstacle(lane);
    if (ended) throw new FailureError(ended);
  }

  function allow(seconds: number): void {
    leftMs += 1000 * seconds;
  }

  return {
    tryPort,
    open,
    allow,
    hasEnded: () => ended !== null,
    async call(lane, call, { runsForS = 0, isOneOfMany } = {}) {
      await open(lane);
      allow(runsForS);
      const result = await send(lane, call, isOneOfMany ? 1000 * timeoutS : leftMs);
      if (!isOneOfMany) leftMs -= result.elapsedMs;
      if ('output' in result) return result.output;
      if (result.endsHost) ended = result.failure;
      // A password can be changed, or an account locked, in the middle of a run.
      if (ended?.cause === 'credentials') account?.refuseCredentials(ended.detail);
      throw new FailureError(result.failure);
    },
    async lastCall(lane, call) {
      if (!wasReached) return null;
      const refusal = account?.stopped();
      if (refusal?.cause === 'credentials') return refusal;
      const result = await send(lane, call, 1000 * Math.max(timeoutS, 30), neverAborted);
      return 'failure' in result ? result.failure : null;
    },
    async hangUp(lane) {
      if (target && hasSession && !signal.aborted) await shellIn(lane)?.hangUp(target);
      hasSession = false;
    },
  };
}
