// Reads one user's history, and a few other logons to set it beside, in a handful of requests.

import { groupBy } from '../../core/collections';
import { dayMs, hourMs } from '../../core/evidence/period';
import { keyLiteral, textLiteral, timeLiteral } from '../../formats/odata/query';
import type { Monitor, Row } from './client';
import type { UserHistory } from './facts';
import type { Reading } from './reading';
import { readPart } from './reading';
import type { Names } from './rows';
import {
  accountIn,
  failureShape,
  failuresIn,
  machineIn,
  numberIn,
  rowIn,
  sessionShape,
  textIn,
  timeIn,
  userShape,
  visitsIn,
  withMachine,
} from './rows';
import { kept, usualOf } from './usual';
import type { Logon, Visit } from './visit';
import { isLogon } from './visit';

const [mostMatches, mostPeers, mostRoundTrips] = [20, 100, 500];

/** An account or a UPN must match whole. Only if none does is the text looked for in full names. */
async function findUsers(monitor: Monitor, asked: string): Promise<Row[]> {
  const name = asked.toLowerCase();
  const [, domain, account = ''] = /^(?:(.*)\\)?(.*)$/s.exec(name) ?? [];
  const has = (field: string): boolean => monitor.model.sets.get('Users')?.has(field) === true;
  const is = (field: string, text: string): string[] =>
    has(field) ? [`tolower(${field}) eq ${textLiteral(text)}`] : [];
  const parts = name
    .split(/[\s,]+/)
    .filter(Boolean)
    .slice(0, 5);
  const filters = [
    domain
      ? [...is('UserName', account), ...is('Domain', domain)].join(' and ')
      : [...is('UserName', account), ...is('Upn', account)].join(' or '),
    domain || !has('FullName')
      ? ''
      : parts.map((part) => `contains(tolower(FullName),${textLiteral(part)})`).join(' and '),
  ];
  for (const $filter of filters.filter(Boolean)) {
    const found = await monitor.all('Users', userShape, { $filter, $top: String(mostMatches) });
    if (found.length > 0) return found;
  }
  return [];
}

const literalOf = ({ model }: Monitor, set: string, field: string, key: unknown): string =>
  keyLiteral(key as string | number, model.sets.get(set)?.get(field));

/** The logon that the page is about: the latest of those that took at least two thirds as long as the slowest. */
export function logonInQuestion(visits: Visit[]): Logon | undefined {
  const logons = visits.filter(isLogon);
  const slowestMs = logons.reduce((most, { phases }) => Math.max(most, phases.total), 0);
  return logons.findLast(({ phases }) => phases.total >= (2 / 3) * slowestMs);
}

async function readPeers(
  { monitor }: Reading,
  logon: Logon,
  userId: string,
  machineId: unknown,
): Promise<UserHistory['peers']> {
  const { atMs, machine } = logon;
  const names: Names = { userOf: () => null, machineOf: () => null, shared: textIn };
  async function others(where: string, fromMs: number, untilMs: number) {
    const $filter = `${where} and UserId ne ${userId} and LogOnDuration ne null and StartDate ge ${timeLiteral(fromMs)} and StartDate le ${timeLiteral(untilMs)}`;
    const sessions = await monitor.all('Sessions', sessionShape, {
      $filter,
      $orderby: 'StartDate desc',
      $top: String(mostPeers),
    });
    return usualOf(sessions.flatMap((session) => visitsIn(session, [], names)));
  }
  if (!machine) return null;
  const own = literalOf(monitor, 'Sessions', 'MachineId', machineId);
  const inGroup = `MachineId ne ${own}${machine.groupId === null ? '' : ` and Machine/DesktopGroupId eq ${literalOf(monitor, 'Machines', 'DesktopGroupId', machine.groupId)}`}`;
  return {
    ...{ atMs, group: machine.group },
    usual: await others(inGroup, atMs - 14 * dayMs, atMs - 12 * hourMs),
    atTheTime: await others(inGroup, atMs - 2 * hourMs, atMs + hourMs / 2),
    onMachine: await others(`MachineId eq ${own}`, atMs - dayMs, atMs + 2 * hourMs),
  };
}

const watchEveryMs = 15_000;

/** Returns when Monitor has timed a new logon of the user, or the time is up. */
async function awaitLogon(reading: Reading, userId: string, minutes: number): Promise<void> {
  const { context, monitor } = reading;
  const startMs = Date.now();
  const query = { $filter: `UserId eq ${userId} and LogOnDuration ne null`, $orderby: 'StartDate desc', $top: '1' };
  const latest = async (): Promise<unknown> =>
    (await monitor.all('Sessions', { fields: ['SessionKey'] }, query))[0]?.SessionKey;
  for (const before = await latest(); Date.now() - startMs < 60_000 * minutes; ) {
    context.report('Waiting for the user to log on', (Date.now() - startMs) / (60_000 * minutes));
    await context.sleep(Math.min(watchEveryMs, 6000 * minutes));
    if ((await latest()) !== before) break;
  }
  reading.untilMs = Date.now();
}

export async function readUser(
  reading: Reading,
  asked: string,
  watchMinutes: number,
): Promise<{ visits: Visit[]; history: UserHistory }> {
  const { context, monitor, fromMs } = reading;
  const found = await findUsers(monitor, asked);
  const matches = found.map((row) => ({ account: accountIn(row) ?? asked, fullName: textIn(row.FullName) }));
  const history: UserHistory = { asked, matches, visits: [], roundTrips: [], peers: null };
  const [user] = found;
  if (!user || found.length > 1) return { visits: [], history };

  const userId = literalOf(monitor, 'Users', 'Id', user.Id);
  if (watchMinutes > 0) await awaitLogon(reading, userId, watchMinutes);
  const since = timeLiteral(fromMs);
  const names: Names = {
    userOf: () => matches[0]?.account ?? null,
    machineOf: (row) => machineIn(rowIn(row.Machine)),
    shared: textIn,
  };
  let [failures, sessions]: [Visit[], Row[]] = [[], []];
  context.report('Sessions and failures', 0.2);
  await readPart(reading, 'The connection failures', async () => {
    failures = failuresIn(
      await monitor.all('ConnectionFailureLogs', withMachine(failureShape), {
        $filter: `UserId eq ${userId} and FailureDate ge ${since}`,
      }),
      names,
    );
  });
  await readPart(reading, 'The sessions', async () => {
    sessions = await monitor.all('Sessions', withMachine(sessionShape), {
      $filter: `UserId eq ${userId} and (EndDate eq null or EndDate ge ${since})`,
    });
  });
  const failuresOf = groupBy(failures, ({ session }) => session);
  const visits = sessions
    .flatMap((session) => visitsIn(session, failuresOf.get(textIn(session.SessionKey) ?? '') ?? [], names))
    // A session that began earlier is shown, but its logon lies outside the period.
    .map((one): Visit => (one.atMs < fromMs ? { ...one, phases: null, kind: 'reconnect' } : one))
    .filter(({ endMs }) => (endMs ?? Infinity) >= fromMs)
    .concat(failures)
    .sort((a, b) => a.atMs - b.atMs);

  await readPart(reading, 'The round-trip times', async () => {
    if (!monitor.model.sets.get('SessionMetrics')?.has('IcaRttMS')) return;
    const query = {
      $filter: `Session/UserId eq ${userId} and CollectedDate ge ${since} and IcaRttMS gt 0`,
      $orderby: 'CollectedDate desc',
      $top: String(mostRoundTrips),
    };
    for (const row of await monitor.all('SessionMetrics', { fields: ['CollectedDate', 'IcaRttMS'] }, query)) {
      const [atMs, roundTripMs] = [timeIn(row.CollectedDate), numberIn(row.IcaRttMS)];
      if (atMs !== null && roundTripMs !== null) history.roundTrips.unshift([atMs, roundTripMs]);
    }
  });
  context.report('Other users’ logons', 0.6);
  await readPart(reading, 'The other users’ logons', async () => {
    const logon = logonInQuestion(visits);
    const machineId = sessions.find(({ SessionKey }) => SessionKey === logon?.session)?.MachineId;
    if (logon) history.peers = await readPeers(reading, logon, userId, machineId);
  });
  return { visits, history: { ...history, visits: visits.map(kept) } };
}
