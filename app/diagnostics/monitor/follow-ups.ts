// The runs that take a finding of Monitor's further.

import type { FollowUp } from '../../core/report/finding';
import { host, say, term, time, user } from '../../core/report/phrase';
import type { KeptVisit } from '../../sources/monitor/facts';

/** The two clocks need not agree, and a hung logon goes on after Monitor has stopped timing it. */
const marginMs = 120_000;

export const onMachine = (machine: string, title: string, ...probes: string[]): FollowUp => ({
  title: say`${[title]} ${host(machine)}`,
  probes,
  host: host(machine),
  parameters: {},
});

export const siteCheck: FollowUp = { title: ['Check the site'], probes: ['site'], host: null, parameters: {} };

export const pageOf = (account: string): FollowUp => ({
  title: say`Show ${user(account)}`,
  probes: ['monitor'],
  host: null,
  parameters: { user: user(account) },
});

export function logonFollowUps({ machine, user: account, atMs, phases, hasRestarted }: KeptVisit): FollowUp[] {
  if (!machine || !account) return [];
  const moment = (ms: number) => time(`${new Date(ms).toISOString().slice(0, 19)}Z`);
  const logs: FollowUp = {
    ...onMachine(
      machine,
      hasRestarted ? 'Try the logs of' : 'Read that logon on',
      'logons',
      'user-paths',
      'profile-handlers',
    ),
    parameters: {
      user: user(account),
      since: moment(atMs - marginMs),
      until: moment(atMs + (phases?.total ?? 0) + marginMs),
    },
  };
  const next: FollowUp = {
    ...pageOf(account),
    title: ['Catch the next logon'],
    parameters: { user: user(account), since: time('1m'), watch: term('15') },
  };
  return hasRestarted ? [next, logs] : [logs];
}
