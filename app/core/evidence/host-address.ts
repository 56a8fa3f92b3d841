import { groupBy } from '../collections';
import { UsageError } from '../errors';

export type HostAddress =
  | { transport: 'local' }
  /** `url` is for a task, where the host was given as one. */
  | { transport: 'winrm'; name: string; port: number | null; url?: string }
  | { transport: 'ssh'; name: string; port: number | null; user: string | null; subsystem: string };

// No part starts with a dash, which ssh would read as an option.
const name = String.raw`(?<name>[\p{L}\p{N}_][\p{L}\p{N}_.-]*|\[[\da-f:.]+\])(?::(?<port>\d+))?`;
const user = String.raw`(?<user>[\p{L}\p{N}_][\p{L}\p{N}_.$@\\-]*)@`;
const winrmPattern = new RegExp(`^${name}$`, 'iu');
const sshPattern = new RegExp(String.raw`^ssh://(?:${user})?${name}(?:/(?<subsystem>\w[\w.-]*)?)?$`, 'iu');

/** Reads `local`, `name[:port]` (WinRM), `ssh://[user@]host[:port][/subsystem]` or an HTTP address. */
export function parseHostAddress(text: string): HostAddress {
  if (text.toLowerCase() === 'local') return { transport: 'local' };
  if (/^\w+:\/\/[^/@]*:.*@/.test(text)) {
    throw new UsageError('A host address cannot hold a password. SSH signs in with a key.');
  }
  if (/^https?:\/\/[^\s@]+$/i.test(text) && URL.canParse(text))
    return { transport: 'winrm', name: new URL(text).hostname, port: null, url: text };
  const ssh = sshPattern.exec(text)?.groups;
  const parts = ssh ?? winrmPattern.exec(text)?.groups;
  if (!parts?.name) {
    throw new UsageError(
      `"${text}" is not a host. Use local, a name, ssh://[user@]host[:port][/subsystem], or an address that starts with https://.`,
    );
  }
  const port = parts.port ? Number(parts.port) : null;
  if (port !== null && (port < 1 || port > 65_535)) throw new UsageError(`"${text}" has a port outside 1 to 65535.`);
  return ssh
    ? { transport: 'ssh', name: parts.name, port, user: ssh.user ?? null, subsystem: ssh.subsystem ?? 'powershell' }
    : { transport: 'winrm', name: parts.name, port };
}

/** Where a task finds a host. A plain name means HTTP, as it does to a broker. */
export function urlOf(address: HostAddress): URL {
  if (address.transport === 'local') return new URL('http://localhost');
  if (address.transport === 'ssh') return new URL(`http://${address.name}`);
  return new URL(address.url ?? `http://${address.name}:${address.port ?? 80}`);
}

/** One source may give a computer's full name, and another its short one. */
export const shortName = (computer: string): string => computer.toLowerCase().replace(/\..*/, '');

/** Tells these computers apart by their short names or, where one is used in two domains, by their full ones. */
export function machineKeys(computers: (string | null)[]): (computer: string | null) => string {
  const full = [...new Set(computers.map((name) => name?.toLowerCase() ?? ''))].filter((name) => name.includes('.'));
  const byShortName = groupBy(full, shortName);
  return (computer) =>
    Number(byShortName.get(shortName(computer ?? ''))?.length) > 1
      ? (computer ?? '').toLowerCase()
      : shortName(computer ?? '');
}

/** Whether two names are equal, or one is the other's short form. */
export function isSameHost(one: string, other: string): boolean {
  const [short = '', long = ''] = [one.toLowerCase(), other.toLowerCase()].sort((a, b) => a.length - b.length);
  return short === long || (/^[^.:]*[^\d.:][^.:]*$/.test(short) && long.startsWith(`${short}.`));
}

export const isUrl = (host: string): boolean => /^https?:/i.test(host);

/** An IPv6 address takes brackets, or its port would read as its last part. */
export const withPort = (ip: string, port: number): string => `${ip.includes(':') ? `[${ip}]` : ip}:${port}`;
