import { groupBy } from '../../core/collections';
import { type Basis, ok } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, product, say, term, time, user } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import { median, sum } from '../../core/statistics/summary';
import type { EventFacts, Logon } from '../../sources/event-log/facts';
import { isSubPhase, type MainPhase, parentPhases } from '../../sources/event-log/logon/phases';
import {
  type Breakdown,
  causeOf,
  isTimed,
  jumpOver,
  scopeOf,
  shareMs,
  slowestFirst,
  totalMs,
  totalText,
} from './breakdown';
import { type JudgedLogon, wrappedPhase } from './open-phases';
import { causeWords, phaseLabel, phaseNames } from './phase-names';
import { remedyFor } from './remedies';
import type { PlacedHandler } from './traced-handlers';
import { totalDefinition } from './waterfall';

export const slowId = 'slow-logon';
const overall = { id: slowId, check: ['Logon time'] };

/** The longest thing inside the dominant phase. */
function innermost({ logon, dominant }: Breakdown, handlers: PlacedHandler[]) {
  const parts = logon.phases
    .filter(isTimed)
    .filter((one) =>
      isSubPhase(one.phase)
        ? parentPhases[one.phase] === dominant
        : one.phase === dominant && dominant === 'subscribers' && !wrappedPhase(one),
    )
    .map((one) => ({ ...one, label: phaseLabel(one) }));
  const traced =
    dominant === 'profile'
      ? handlers.map((one) => ({ ...one, isOpen: false, label: say`Handler: ${product(one.name)}` }))
      : [];
  return [...parts, ...traced].sort((a, b) => b.durationMs - a.durationMs)[0];
}

function sentence(one: Breakdown): Phrase {
  const { logon, dominant, isOpen } = one;
  const [logonOf, share] = [say`The logon of ${scopeOf(logon)}`, durationMs(shareMs(one, dominant))];
  const took = say`${logonOf} took ${totalText(one)}`;
  const cause = totalMs(one) > 0 ? say`; ${share} of that is ${causeWords(dominant)}` : [];
  if (!isOpen) return say`${took}${cause}`;
  const part = innermost(one, []);
  const mainPart = part && 2 * part.durationMs >= shareMs(one, dominant) ? part : null;
  if (mainPart && !mainPart.isOpen)
    return say`${took}, and its end is not logged; ${durationMs(mainPart.durationMs)} of that is ${mainPart.label}`;
  return logon.phases.some((phase) => phase.isOpen && causeOf(phase) === dominant)
    ? say`${logonOf} was stuck in ${causeWords(dominant)}${mainPart ? say` (${mainPart.label})` : []} for at least ${share}`
    : say`${took}, and its end is not logged${cause}`;
}

function partSentence(one: Breakdown, handlers: PlacedHandler[]): Phrase {
  const part = innermost(one, handlers);
  if (!part) return [];
  return say`Its longest part took ${part.isOpen ? ['at least '] : []}${durationMs(part.durationMs)} (${part.label}). `;
}

export function timeFindings(
  all: Breakdown[],
  foundCount: number,
  slowMs: number,
  handlers: Map<Logon, PlacedHandler[]>,
): FindingDraft[] {
  const sorted = slowestFirst(all);
  const about = (one: Breakdown, context: Phrase) => ({
    ...overall,
    subject: term(one.dominant),
    brief: totalText(one),
    title: sentence(one),
    reason: say`${partSentence(one, handlers.get(one.logon) ?? [])}${all.length > 1 ? context : []}${totalDefinition}`,
    jump: jumpOver(one.logon, one.whole),
  });
  const slow = groupBy(
    sorted.filter((one) => totalMs(one) >= slowMs),
    ({ dominant }) => dominant,
  );
  if (slow.size === 0) {
    const context = say`It is the slowest of ${count(all.length)}, whose median is ${durationMs(median(all.map(totalMs)))}. `;
    const times = all.map(({ logon }) => logon.time).sort();
    const basis: Basis = {
      count: all.length,
      total: foundCount,
      noun: 'logon',
      period: [times[0] ?? '', times.at(-1) ?? ''],
    };
    return sorted.slice(0, 1).map((one) => ({ ...about(one, context), ...ok(basis), costMs: totalMs(one) }));
  }
  return [...slow].map(([cause, own]) => ({
    ...about(own[0], say`This is the longest phase in ${count(own.length)} slow of ${counted(all.length, 'logon')}. `),
    title: say`${sentence(own[0])}${own.length > 1 ? say`, which is also the longest in ${counted(own.length - 1, 'other slow logon')}` : []}`,
    check: [`Slow: ${phaseNames[cause]}`],
    outcome: 'problem',
    severity: own[0].isOpen ? 'critical' : 'warning',
    remedy: remedyFor(cause),
    costMs: sum(own.map((one) => shareMs(one, cause))),
  }));
}

/** Of the phases without an end that no hung logon accounts for. */
export function unfinishedFindings(logons: JudgedLogon[], hung: Set<Logon>): FindingDraft[] {
  const unfinished = logons
    .filter((logon) => !hung.has(logon))
    .flatMap((logon) =>
      logon.phases.filter((phase) => !isTimed(phase) || phase.isOpen).map((phase) => ({ logon, phase })),
    )
    // The shell leaves some of its many small tasks without one.
    .filter(({ phase }) => phase.phase !== 'shell-task' || phase.isOpen);
  return [...groupBy(unfinished, ({ phase }) => `${phase.phase} ${phase.isOpen}`).values()].map(
    ([{ logon, phase }, ...others]) => ({
      id: 'logon-phase',
      subject: term(phase.phase),
      check: ['Unfinished phases'],
      outcome: 'unknown',
      brief: ['No end'],
      title: say`${phaseLabel(phase)} has no end in the logon of ${scopeOf(logon)}${others.length > 0 ? say`, and ${counted(others.length, 'more time')}` : []}`,
      reason: phase.isOpen
        ? say`It had run for ${durationMs(phase.durationMs ?? 0)} when the log ends.${phase.background ? [] : [' That logon is not counted.']}`
        : ['The logon went on, so its end is missing from the log. Its time may be counted as unexplained.'],
      nextStep: ['Look at what was logged after its start, or collect the logs again.'],
      jump: jumpOver(logon, { startMs: phase.startMs, durationMs: 600_000 }),
    }),
  );
}

export function shortFindings(logons: JudgedLogon[]): FindingDraft[] {
  const [first, ...others] = logons.filter(({ isStoppedShort }) => isStoppedShort);
  if (!first) return [];
  return [
    check('logon-phase', 'Unfinished logons', term('shell')).unknown(
      say`The logs do not show that the logon of ${scopeOf(first)}${others.length > 0 ? say` and ${count(others.length)} more` : []} reached the shell`,
      'Earlier logons did. It hung between two phases, was broken off, or the logs end there.',
      'Look at what was logged after its last phase, or collect the logs again.',
    ),
  ];
}

export function unsureFindings(facts: EventFacts[], slowMs: number): FindingDraft[] {
  const unsureCount = sum(facts.map((one) => one.unsureCount));
  if (unsureCount === 0) return [];
  const leftOut = facts.flatMap(({ logons }) => logons).filter(({ isUnsure }) => isUnsure).length;
  const [longest] = facts.flatMap((one) => one.longestUnsure ?? []).sort((a, b) => b.leastMs - a.leastMs);
  const doubt = check('logon-overlap', 'Simultaneous logons').unknown(
    say`${counted(unsureCount, 'phase')} of simultaneous logons could not be told apart, and are left out${leftOut > 0 ? say`, with ${counted(leftOut, 'logon')} whose time depends on them` : []}`,
    'The events that tie a user’s name to a SID and a session are missing, or an export dropped those fields.',
    'Use EVTX or XML, with the logs of Winlogon, User Profile Service, GroupPolicy and LocalSessionManager.',
  );
  const findings: FindingDraft[] = [{ ...doubt, brief: ['Not told apart'] }];
  if (longest && leftOut > 0 && longest.leastMs >= slowMs) {
    const [cause, least] = [longest.phase as MainPhase, durationMs(longest.leastMs)];
    findings.push({
      ...{ id: slowId, check: [`Slow: ${phaseNames[cause]}`], subject: term(cause), brief: say`At least ${least}` },
      ...{ outcome: 'problem', severity: 'warning', remedy: remedyFor(cause), costMs: longest.leastMs },
      title: say`One of the simultaneous logons at ${time(longest.time)} spent at least ${least} in ${causeWords(cause)}`,
      reason: ['The logs do not say which.'],
    });
  }
  return findings;
}

export function noLogon(facts: EventFacts[], isLive: boolean, foundCount: number): FindingDraft {
  if (foundCount > 0)
    return check(slowId, overall.check).unknown(
      say`No logon could be timed, though the logs show ${count(foundCount)}`,
      'They hold too few of their events.',
      'Add the Operational logs of Winlogon, User Profile Service and GroupPolicy, as EVTX.',
    );
  const wanted = facts[0]?.wantedUser;
  const leftOut = sum(facts.map(({ leftOutCount }) => leftOutCount));
  const events = counted(sum(facts.map(({ eventCount }) => eventCount)), 'event');
  const isChosen = isLive || wanted || leftOut > 0;
  return {
    ...overall,
    outcome: 'not-applicable',
    brief: ['No logon'],
    title: say`No logon${wanted ? say` of ${user(wanted)}` : []} could be timed in ${isChosen ? ['that period'] : events}`,
    ...(leftOut > 0 && { reason: say`The choice of user and period left out ${counted(leftOut, 'logon')}.` }),
    nextStep: [
      isChosen
        ? 'Give the user’s account name, which may differ from their address. Try other hosts, or set the parameter since further back. A PVS or MCS machine loses its logs when it restarts.'
        : 'Add the Operational logs of Winlogon, User Profile Service and GroupPolicy from Windows\\System32\\winevt\\Logs, or run the probe logons.',
    ],
  };
}
