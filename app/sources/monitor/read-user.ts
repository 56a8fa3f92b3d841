// Reads one user's history, and a few other logons to set it beside, in a handful of requests.

import { groupBy, uniqueBy } from '../../core/collections';
import { dayMs, hourMs } from '../../core/evidence/period';
import { durationMs, say } from '../../core/report/phrase';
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
import { kept, nearestCount, nearestTo, usualOf } from './usual';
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

/** Gives a filter on a field that holds a user's id. An account that was made anew has several. */
type UserTest = (field: string) => string;

const literalOf = ({ model }: Monitor, set: string, field: string, key: unknown): string =>
  keyLiteral(key as string | number, model.sets.get(set)?.get(field));

/** The logon that the page is about: the latest of those that took 20 s and two thirds as long as the slowest, or else the slowest. */
export function logonInQuestion(visits: Visit[]): Logon | undefined {
  const logons = visits.filter(isLogon);
  const slowestMs = logons.reduce((most, { phases }) => Math.max(most, phases.total), 0);
  return logons.findLast(({ phases }) => phases.total >= Math.min(slowestMs, Math.max(20_000, (2 / 3) * slowestMs)));
}

async function readPeers(
  { monitor }: Reading,
  logon: Logon,
  isUser: UserTest,
  machineId: unknown,
): Promise<UserHistory['peers']> {
  const { atMs, machine } = logon;
  const names: Names = { userOf: () => null, machineOf: () => null, shared: textIn };
  /** A fault that has just begun shows only in the nearest few. */
  async function others(where: string, fromMs: number, untilMs: number, most: number) {
    const $filter = `${where} and not ${isUser('UserId')} and LogOnDuration ne null and StartDate ge ${timeLiteral(fromMs)} and StartDate le ${timeLiteral(untilMs)}`;
    const sessions = await monitor.all('Sessions', sessionShape, {
      $filter,
      $orderby: 'StartDate desc',
      $top: String(mostPeers),
    });
    return usualOf(
      nearestTo(
        atMs,
        sessions.flatMap((session) => visitsIn(session, [], names)),
        most,
      ),
    );
  }
  if (!machine) return null;
  const own = literalOf(monitor, 'Sessions', 'MachineId', machineId);
  const inGroup = `MachineId ne ${own}${machine.groupId === null ? '' : ` and Machine/DesktopGroupId eq ${literalOf(monitor, 'Machines', 'DesktopGroupId', machine.groupId)}`}`;
  return {
    ...{ atMs, group: machine.group },
    usual: await others(inGroup, atMs - 14 * dayMs, atMs - 12 * hourMs, mostPeers),
    atTheTime: await others(inGroup, atMs - 2 * hourMs, atMs + hourMs / 2, nearestCount),
    onMachine: await others(`MachineId eq ${own}`, atMs - dayMs, atMs + 2 * hourMs, nearestCount),
  };
}

const watchEveryMs = 15_000;

/** Returns when Monitor has timed a new logon of the user, or the time is up. */
async function awaitLogon(reading: Reading, isUser: UserTest, minutes: number): Promise<void> {
  const { context, monitor } = reading;
  const startMs = Date.now();
  const query = { $filter: `${isUser('UserId')} and LogOnDuration ne null`, $orderby: 'StartDate desc', $top: '1' };
  const latest = async (): Promise<unknown> =>
    (await monitor.all('Sessions', { fields: ['SessionKey'] }, query))[0]?.SessionKey;
  for (const before = await latest(); Date.now() - startMs < 60_000 * minutes; ) {
    context.report('Waiting for the user to log on', (Date.now() - startMs) / (60_000 * minutes));
    await context.sleep(Math.min(watchEveryMs, 6000 * minutes));
    reading.untilMs = Date.now();
    if ((await latest()) !== before) return;
  }
  context.warn(say`The user did not log on in the ${durationMs(60_000 * minutes)} that Jumpbench waited.`);
}

export async function readUser(
  reading: Reading,
  asked: string,
  watchMinutes: number,
): Promise<{ visits: Visit[]; history: UserHistory }> {
  const { context, monitor, fromMs } = reading;
  const found = await findUsers(monitor, asked);
  const matches = uniqueBy(
    found.map((row) => ({ account: accountIn(row) ?? asked, fullName: textIn(row.FullName) })),
    ({ account }) => account.toLowerCase(),
  );
  const history: UserHistory = { asked, matches, visits: [], roundTrips: [], peers: null };
  if (matches.length !== 1) return { visits: [], history };

  const isUser: UserTest = (field) =>
    `(${found.map(({ Id }) => `${field} eq ${literalOf(monitor, 'Users', 'Id', Id)}`).join(' or ')})`;
  if (watchMinutes > 0) await awaitLogon(reading, isUser, watchMinutes);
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
        $filter: `${isUser('UserId')} and FailureDate ge ${since}`,
      }),
      names,
    );
  });
  await readPart(reading, 'The sessions', async () => {
    sessions = await monitor.all('Sessions', withMachine(sessionShape), {
      $filter: `${isUser('UserId')} and (EndDate eq null or EndDate ge ${since})`,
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
      $filter: `${isUser('Session/UserId')} and CollectedDate ge ${since} and IcaRttMS gt 0`,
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
    if (logon) history.peers = await readPeers(reading, logon, isUser, machineId);
  });
  return { visits, history: { ...history, visits: visits.map(kept) } };
}
