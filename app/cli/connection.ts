import type { Connection } from '../engine/api';
import type { ConnectionOptions } from './options';
import { readPasswords } from './passwords';

/** `others` are the run's accounts besides that of --user. */
export async function connectionOf(options: ConnectionOptions, others: string[] = []): Promise<Connection> {
  const { timeout, parallel, auth, https, port, user } = options;
  return {
    timeoutS: timeout,
    parallel,
    winrm: { authentication: auth === 'kerberos' ? 'Kerberos' : 'Negotiate', https, port, user },
    passwords: await readPasswords([...(user ? [user] : []), ...others], options),
  };
}

/** Aborts at the first Ctrl+C, so that shells are killed and finished hosts still report. */
export function cancelOnInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => controller.abort());
  return controller.signal;
}
