import { uniqueBy } from '../../core/collections';
import type { Connection } from '../../engine/api';
import { useApp } from './app-state';
import { useRun } from './run-stage';

/**
 * Asks for the password of each account that a run will use. They live only as long as it does. A run that `goesOn` reaches
 * hosts that are not known yet, with the usual account. Null if the admin backs out.
 */
export async function askConnection(
  winrmHosts: string[],
  webAccounts: string[],
  goesOn = false,
): Promise<Connection | null> {
  const { hosts, settings } = useApp.getState().stored;
  const groupUsers = new Map(Object.entries(settings.groupUsers));
  const groups = new Map(hosts.map(({ address, group }) => [address, group ?? '']));
  const users = winrmHosts.map((host) => [host, groupUsers.get(groups.get(host) ?? '') ?? settings.winrm.user]);
  const hostUsers: Record<string, string> = Object.fromEntries(users.filter(([, user]) => user));
  const usual = goesOn ? settings.winrm.user : null;

  const passwords: Record<string, string> = {};
  const accounts = [...Object.values(hostUsers), ...webAccounts, usual ?? ''].filter(Boolean);
  for (const user of uniqueBy(accounts, (name) => name.toLowerCase())) {
    const password = await new Promise<string | null>((answer) =>
      useRun.setState({ stage: { type: 'password', user, answer } }),
    );
    if (!password) return null;
    passwords[user] = password;
  }
  const { timeoutS, parallel } = settings;
  return { timeoutS, parallel, winrm: { ...settings.winrm, user: usual }, hostUsers, passwords };
}
