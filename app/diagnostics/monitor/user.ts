// One user's page.

import { groupBy } from '../../core/collections';
import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, host, listed, product, say, user } from '../../core/report/phrase';
import type { MonitorFacts, UserHistory } from '../../sources/monitor/facts';
import { medianOf, usualOf } from '../../sources/monitor/usual';
import type { Limits } from './checks';
import { dropCheck, periodOf, readingsOf, roundTripFinding, unlessGapIn } from './checks';
import { failureCheck, meaningOf } from './failures';
import { onMachine, pageOf } from './follow-ups';
import { remedies } from './remedies';
import { logonFindings } from './user-logons';
import { userViews } from './user-views';
import { minuteOf } from './words';

export const userCheckId = 'monitor-user';
const who = check(userCheckId, 'User');

function notOne({ asked, matches }: UserHistory): FindingDraft {
  if (matches.length === 0)
    return who.unknown(
      say`Monitor knows no user called ${user(asked)}`,
      'It knows only those who have tried to connect, and whom this administrator may see.',
      'Try the account name, the UPN or a part of the full name.',
    );
  const each = matches.map(({ account, fullName }) =>
    fullName ? say`${user(account)} (${user(fullName)})` : [user(account)],
  );
  return {
    ...who.unknown(
      say`Several users match ${user(asked)}`,
      say`They are ${listed(each, 20)}.`,
      'Choose one, or type more of the name.',
    ),
    followUps: matches.map(({ account }) => pageOf(account)),
  };
}

function failureFindings({ visits }: UserHistory, account: string, facts: MonitorFacts): FindingDraft[] {
  const failures = visits.filter(({ kind }) => kind === 'failure').reverse();
  if (failures.length === 0)
    return [
      failureCheck().ok(
        { count: visits.length, noun: 'connection', period: periodOf(facts) },
        'None',
        'No connection failed',
      ),
    ];
  return [...groupBy(failures, ({ reason }) => reason).values()].map((own) => {
    const [latest] = own;
    const { words, remedy, followUps } = meaningOf(latest);
    const isOver = visits.some(({ kind, atMs }) => kind !== 'failure' && atMs > latest.atMs);
    return failureCheck(latest.reason).problem(isOver ? 'warning' : 'critical', remedy, {
      brief: [count(own.length)],
      title: say`${user(account)} could not connect${own.length > 1 ? say` ${counted(own.length, 'time')}` : []}: ${[words]}`,
      reason: say`The last was at ${minuteOf(latest.atMs, facts)}${latest.machine ? say`, to ${host(latest.machine)}` : []}. Monitor calls it ${product(latest.reason ?? '')}. The user ${[isOver ? 'has' : 'has not']} connected since.`,
      followUps,
    });
  });
}

const leastDrops = 3;

function dropFinding({ visits }: UserHistory, account: string, facts: MonitorFacts): FindingDraft {
  const drops = visits.filter(({ end }) => end === 'drop');
  const latest = drops.at(-1);
  const basis = {
    count: visits.filter(({ kind }) => kind !== 'failure').length,
    noun: 'connection',
    period: periodOf(facts),
  };
  if (basis.count === 0) return dropCheck.notApplicable('No session', 'The user had no session');
  if (!latest || drops.length < leastDrops)
    return dropCheck.ok(
      basis,
      'Few',
      latest
        ? say`The user was disconnected only ${counted(drops.length, 'time')}`
        : 'The user had no unexpected disconnect',
    );
  return dropCheck.problem('warning', remedies.line, {
    brief: [count(drops.length)],
    title: say`${user(account)} was disconnected ${counted(drops.length, 'time')}, and reconnected at once each time`,
    reason: say`The last was at ${minuteOf(latest.endMs ?? latest.atMs, facts)}${latest.client ? say`, from ${host(latest.client)}` : []}.`,
    followUps: latest.machine ? [onMachine(latest.machine, 'Read the errors of', 'events')] : [],
  });
}

export function judgeUser(history: UserHistory, facts: MonitorFacts, limits: Limits): Judgement {
  const { matches, visits, roundTrips } = history;
  const account = matches.length === 1 ? matches[0]?.account : undefined;
  if (!account) return { readings: [], findings: [notOne(history)] };
  const readings = readingsOf(usualOf(visits));
  if (visits.length === 0) {
    const none = who.unknown(
      say`Monitor has no session or failure of ${user(account)} since ${minuteOf(facts.fromMs, facts)}`,
      'A launch that fails at StoreFront or the gateway never reaches the broker.',
      'Choose a longer period, or try the launch with the probe launch-check.',
    );
    return { readings, findings: [unlessUnread(unreadOf(facts, 'The sessions', 'The connection failures'), none)] };
  }
  const latestMachine = visits.findLast(({ kind }) => kind !== 'failure')?.machine;
  const roundTrip = { count: roundTrips.length, medianMs: medianOf(roundTrips.map(([, ms]) => ms)) };
  return {
    readings,
    findings: [
      who.note(counted(visits.length, 'connection'), say`${counted(visits.length, 'connection')} of ${user(account)}`),
      ...failureFindings(history, account, facts).map(unlessGapIn(facts, 'The sessions', 'The connection failures')),
      ...logonFindings(history, account, facts, limits['slow-logon'], periodOf(facts)).map(
        unlessGapIn(facts, 'The sessions'),
      ),
      unlessGapIn(facts, 'The sessions', 'The disconnects')(dropFinding(history, account, facts)),
      roundTripFinding(
        roundTrip,
        'measurement',
        facts,
        limits,
        say`The round trip of ${user(account)}`,
        latestMachine ? [onMachine(latestMachine, 'Sample the load of', 'counters')] : [],
      ),
    ],
    views: userViews(history, facts),
  };
}
