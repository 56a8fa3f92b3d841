// Whether a user's logon was slow, and whether that is the user, the machine or everyone.

import type { Basis } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { counted, durationMs, host, path, say, term, user } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { KeptVisit, MonitorFacts, UserHistory, Usual } from '../../sources/monitor/facts';
import { nearestTo, usualOf } from '../../sources/monitor/usual';
import { logonFollowUps } from './follow-ups';
import { remedies } from './remedies';
import { inPhase, minuteOf, sentences } from './words';

export const slowId = 'monitor-slow-logon';
const mostShown = 5;

const totalOf = ({ phases }: KeptVisit): number => phases?.total ?? 0;
const enough = (usual: Usual | undefined, least: number): Usual | null =>
  usual && usual.count >= least ? usual : null;

/** Early in a site's life there are no older logons to go by. */
export const groupUsual = ({ peers }: UserHistory): Usual | null =>
  enough(peers?.usual, 5) ?? enough(peers?.atTheTime, 5);

type Blame = [who: 'everyone' | 'machine' | 'user' | 'once' | 'unknown', sentence: Phrase];

function blameFor(logon: KeptVisit, { peers, visits }: UserHistory): Blame {
  const isSlowToo = (usual: Usual): boolean => (usual.phases.total ?? 0) >= (2 / 3) * totalOf(logon);
  const take = ({ phases }: Usual): Phrase => [durationMs(phases.total ?? 0)];
  const others = nearestTo(
    logon.atMs,
    visits.filter((one) => one !== logon),
    3,
  );
  const elsewhere = enough(usualOf(others.filter(({ machine }) => machine !== logon.machine)), 1);
  const [own, onMachine] = [enough(usualOf(others), 1), enough(peers?.onMachine, 2)];
  const group = enough(peers?.atTheTime, 3) ?? enough(peers?.usual, 5);
  const [machine, where] = [host(logon.machine ?? ''), peers?.group ? say` in ${path(peers.group)}` : []];
  if (!group)
    return ['unknown', ['Too few other users logged on to say whether it is the user, the machine or everyone.']];
  if (isSlowToo(group)) return ['everyone', say`Everyone is affected: other users${where} took ${take(group)} too.`];
  if (onMachine && isSlowToo(onMachine))
    return [
      'machine',
      say`This machine is slow: other users took ${take(onMachine)} on ${machine}, and ${take(group)} elsewhere.`,
    ];
  if (own && isSlowToo(own))
    return onMachine || (elsewhere && isSlowToo(elsewhere))
      ? [
          'user',
          say`Only this user is affected: their logons at that time took ${take(own)}, while other users${where} took ${take(group)}.`,
        ]
      : [
          'unknown',
          say`The cause is this user or ${machine}, which no one else used: other users${where} took ${take(group)}.`,
        ];
  if (!onMachine)
    return [
      'unknown',
      say`Others${where} took ${take(group)}, and too few used ${machine} to say whether it is that machine.`,
    ];
  return own
    ? [
        'once',
        say`Only this logon was slow: the user’s other logons at that time took ${take(own)}, and other users on ${machine} took ${take(onMachine)}.`,
      ]
    : ['user', say`Only this user is affected: other users took ${take(onMachine)} on ${machine}.`];
}

export function logonFindings(
  history: UserHistory,
  account: string,
  facts: MonitorFacts,
  slowMs: number,
  period: Basis['period'],
): FindingDraft[] {
  const logons = history.visits.filter(({ phases }) => phases);
  const untimed = history.visits.findLast(({ kind }) => kind === 'untimed');
  const slow = logons.filter((one) => totalOf(one) >= slowMs);
  const isMain = ({ atMs }: KeptVisit): boolean => atMs === history.peers?.atMs;
  const shown = [...slow.filter(isMain), ...slow.filter((one) => !isMain(one)).reverse()].slice(0, mostShown);
  const on = ({ machine }: KeptVisit): Phrase => (machine ? say` to ${host(machine)}` : []);

  const problems = shown.map((logon) => {
    const [who, blame] = isMain(logon) ? blameFor(logon, history) : [];
    const usual = who === 'everyone' ? enough(history.peers?.usual, 5) : groupUsual(history);
    const isUsual = (usual?.phases.total ?? 0) >= (2 / 3) * totalOf(logon);
    const phase = logon.phases ? inPhase(logon.phases, isUsual ? null : (usual?.phases ?? null)) : [];
    const restart = logon.hasRestarted
      ? ['The machine has restarted since. If it is a PVS or MCS machine, its logs of that logon are gone.']
      : [];
    const reason = sentences(blame ?? [], phase, restart);
    return check(slowId, 'Logon time', who && term(who)).problem('warning', remedies.logon, {
      brief: [durationMs(totalOf(logon))],
      title: say`${user(account)} took ${durationMs(totalOf(logon))} to log on${on(logon)} at ${minuteOf(logon.atMs, facts)}`,
      ...(reason.length > 0 && { reason }),
      atMs: logon.atMs,
      costMs: isMain(logon) ? Math.max(...slow.map(totalOf)) + 1 : totalOf(logon),
      followUps: logonFollowUps(logon),
    });
  });
  const overall = check(slowId, 'Logon time');
  const open = untimed && {
    ...overall.unknown(
      say`Monitor has no time for the logon${on(untimed)} at ${minuteOf(untimed.atMs, facts)}`,
      'It may have hung, or the VDA did not report its end.',
      'Read the VDA’s own logs.',
    ),
    followUps: logonFollowUps(untimed),
  };
  if (problems.length > 0 || open) return [...problems, ...(open ? [open] : [])];
  const longest = durationMs(Math.max(...logons.map(totalOf)));
  return [
    logons.length > 0
      ? overall.ok(
          { count: logons.length, noun: 'logon', period },
          'Not slow',
          say`The slowest of ${counted(logons.length, 'logon')} took ${longest}`,
        )
      : overall.notApplicable('No logon', 'The user did not log on in the period'),
  ];
}
