import { hourMs } from '../../core/evidence/period';
import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { counted, durationMs, host, product, say, user } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { Session, Site } from '../../sources/site/facts';
import { remedies } from './remedies';

const stuckId = 'stuck-session';
const overall = check(stuckId, 'Sessions');

/** A session should only pass through these. */
const isUnderWay = ({ state, isLoggingOn }: Session): boolean =>
  isLoggingOn === true || ['Connected', 'PreparingNewSession', 'Reconnecting'].includes(state ?? '');

/** NaN if either time is not known. */
const ageMs = ({ changedAt }: Session, now: string | null): number =>
  Date.parse(now ?? '') - Date.parse(changedAt ?? '');

function stuck(session: Session, what: Phrase, reason: string): FindingDraft {
  const who = session.user ? say`The session of ${user(session.user)}` : ['A session with no user'];
  return check(stuckId, 'Sessions', session.user ? user(session.user) : undefined).problem(
    'warning',
    remedies.session,
    {
      brief: 'Stuck',
      title: say`${who}${session.machine ? say` on ${host(session.machine)}` : []} ${what}`,
      reason,
    },
  );
}

export function sessionFindings(sessions: Session[], site: Site, limitMs: number): FindingDraft[] {
  const problems = sessions.flatMap((session) => {
    if (session.isHidden)
      return stuck(session, ['is hidden'], 'The broker does not reconnect the user to it, and starts another.');
    const age = ageMs(session, site.earliest);
    const doing = session.isLoggingOn ? ['logging on'] : say`in the state ${product(session.state ?? '')}`;
    return isUnderWay(session) && age >= limitMs
      ? stuck(
          session,
          say`has been ${doing} for at least ${durationMs(age)}`,
          'A logon or a reconnection should have ended long before.',
        )
      : [];
  });
  const open = sessions.filter(
    (one) =>
      one.isHidden === null ||
      one.state === null ||
      (isUnderWay(one) && !(ageMs(one, site.earliest) >= limitMs || ageMs(one, site.latest) < limitMs)),
  );
  const left = sessions.filter((one) => one.state === 'Disconnected' && ageMs(one, site.earliest) >= 8 * hourMs);
  const whole = unlessUnread(
    unreadOf(site, 'The sessions'),
    open.length > 0
      ? overall.unknown(
          say`Whether ${counted(open.length, 'session')} ${[open.length > 1 ? 'are' : 'is']} stuck could not be checked`,
          'The data does not say whether it is hidden, or for how long it has been logging on.',
          'Run the probe site, or export the columns Hidden, SessionState and SessionStateChangeTime.',
        )
      : sessions.length > 0
        ? overall.ok({ count: sessions.length, noun: 'session' }, 'None stuck', 'No session is stuck or hidden')
        : overall.note('None', 'There is no session'),
  );
  return [
    ...problems,
    ...(problems.length === 0 || whole.outcome === 'unknown' ? [whole] : []),
    ...(left.length > 0
      ? [
          check('long-disconnected', 'Disconnected sessions').note(
            counted(left.length, 'session'),
            say`Disconnected for over eight hours: ${counted(left.length, 'session')}`,
          ),
        ]
      : []),
  ];
}
