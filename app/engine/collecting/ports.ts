// Tries a host's port before PowerShell does. That takes no shell, so a whole fleet's can be tried at once.

import { execFile } from 'node:child_process';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { type Cause, type Failure, failure } from '../../core/evidence/failure';
import type { HostAddress } from '../../core/evidence/host-address';
import type { WinrmSettings } from '../requests';
import { connectLimitS, type WinrmAddress, winrmPort } from './connection';

const [fewSockets, fewProcesses] = [pLimit(2000), pLimit(4)];

const socketCauses: Record<string, Cause> = {
  ENOTFOUND: 'name-not-found',
  EAI_AGAIN: 'name-not-found',
  EAI_FAIL: 'name-not-found',
  EINVAL: 'name-not-found',
  ECONNREFUSED: 'refused',
  ETIMEDOUT: 'connect-timeout',
  EHOSTUNREACH: 'unreachable',
  ENETUNREACH: 'unreachable',
};

interface Attempt {
  timeoutS: number;
  signal: AbortSignal;
}

/** Null if the port takes the connection and, given a greeting, answers that. */
function knock(name: string, port: number, greeting: string | null, { timeoutS, signal }: Attempt) {
  const where = `${name}, port ${port}`;
  const socket = connect({ host: name.replace(/^\[|\]$/g, ''), port, signal });
  if (greeting) socket.write(greeting);
  // Names are looked up a few at a time, so that wait is left to the resolver's own limit.
  socket.once('connectionAttempt', () => socket.setTimeout(1000 * connectLimitS(timeoutS)));
  return new Promise<Failure | null>((resolve) => {
    socket.once(greeting ? 'data' : 'connect', () => resolve(null)).once('end', () => resolve(null));
    socket.once('timeout', () => resolve(failure('connect-timeout', where)));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      const cause = socketCauses[error.code ?? ''];
      if (signal.aborted) resolve(failure('cancelled'));
      else if (cause) resolve(failure(cause, cause === 'name-not-found' ? name : where));
      else resolve(failure('connection-failed', error.message));
    });
  }).finally(() => socket.destroy());
}

/** WinRM is slow to give up, and words a closed port, a silent one and a bad name much alike. */
export const tryWinrmPort = (address: WinrmAddress, winrm: WinrmSettings, attempt: Attempt): Promise<Failure | null> =>
  fewSockets(() => knock(address.name, winrmPort(address, winrm), null, attempt));

/** Where ssh_config sends a name. Null if that is by a route of its own, or if ssh cannot say. */
async function sshEndpoint({ name, port, user }: HostAddress & { transport: 'ssh' }, signal: AbortSignal) {
  const options = ['-G', ...(port ? ['-p', String(port)] : []), ...(user ? ['-l', user] : []), '--', name];
  const { stdout } = await promisify(execFile)('ssh', options, { signal, windowsHide: true }).catch(() => ({
    stdout: '',
  }));
  const setting = (key: string): string | undefined => new RegExp(`^${key} (\\S+)`, 'm').exec(stdout)?.[1];
  const host = setting('hostname');
  return host && !setting('(?:proxycommand|proxyjump|bindaddress|bindinterface)') && setting('addressfamily') === 'any'
    ? { host, port: Number(setting('port')) }
    : null;
}

/** Finds only silence, which would hold up a shell. ssh itself tells any other failure at once, and better. */
export async function trySshPort(
  address: HostAddress & { transport: 'ssh' },
  attempt: Attempt,
): Promise<Failure | null> {
  const endpoint = await fewProcesses(() => (attempt.signal.aborted ? null : sshEndpoint(address, attempt.signal)));
  const found =
    endpoint && (await fewSockets(() => knock(endpoint.host, endpoint.port, 'SSH-2.0-Jumpbench\r\n', attempt)));
  return found?.cause === 'connect-timeout' ? found : null;
}
