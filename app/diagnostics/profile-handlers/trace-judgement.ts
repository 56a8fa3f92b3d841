import { groupBy } from '../../core/collections';
import { jumpTo } from '../../core/evidence/table';
import { ok } from '../../core/judging/basis';
import type { Judgement } from '../../core/judging/diagnostic';
import type { Conclusion, FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, listed, percent, product, say, term } from '../../core/report/phrase';
import { atLeast, exactReading, type ReadingDraft } from '../../core/report/reading';
import { handlerFields } from '../../digests/profile-walks/digest';
import type { Logon, WalkFacts } from '../../digests/profile-walks/facts';
import { lackOfColumns } from '../../digests/trace-columns';
import { aboutHandler } from './known-handlers';
import { remedyFor } from './remedies';
import { isTimed, type PlacedTurn, placedTurns, sharePercent, type TimedTurn } from './timed-turns';
import { callCounts, shapeSentence, traceViews } from './trace-views';

export const durationId = 'profile-handler.duration';

const findingId = 'slow-profile-handler';
const overall = { id: findingId, check: ['Handler times'] };
const listJump = jumpTo({ path: term('\\ProfileNotification') });

function noLogon({ otherReaders, logonsOverlap }: WalkFacts): Conclusion {
  if (logonsOverlap) {
    return {
      outcome: 'unknown',
      brief: ['Logons overlap'],
      title: ['Logons overlap in this trace, and without the TID column their handlers cannot be timed reliably'],
      reason: ['Only the thread tells one logon’s handlers from another’s.'],
      nextStep: [
        'Drop the PML instead, or add the TID (Thread ID) column under Options, Select Columns and export again.',
      ],
    };
  }
  const readers =
    otherReaders.length > 0 ? say` Only ${listed(otherReaders.map(product))} read the handlers’ keys.` : [];
  return {
    outcome: 'not-applicable',
    brief: ['No logon'],
    title: ['This trace holds no logon'],
    reason: say`The User Profile Service did not go through its handlers.${readers}`,
    nextStep: [
      'To capture one, start Process Monitor in another session on the host, or run the probe procmon-capture, and then log on as a user with no profile there. Do not filter out svchost.exe or the registry.',
    ],
  };
}

function slowFinding(worst: TimedTurn): FindingDraft {
  const { role, price, remedy } = aboutHandler(worst.handler);
  const [subject, time] = [product(worst.handler), durationMs(worst.durationMs)];
  const meanwhile = worst.activity.length > 0 ? say` Meanwhile its thread made ${callCounts(worst)}.` : [];
  return {
    id: findingId,
    subject,
    check: [subject],
    outcome: 'problem',
    severity: 'warning',
    brief: [time],
    title: worst.isOpen
      ? say`${subject} ran for at least ${time}, and had not ended when the trace did (${worst.scope})`
      : say`${subject} took ${time}, ${percent(Math.round(sharePercent(worst)))} of its pass (${worst.scope})`,
    reason: say`${[role]} ${[price]}${meanwhile} ${shapeSentence(worst.pass)}`,
    remedy: remedyFor(remedy, worst.handler),
    jump: worst.jump,
  };
}

function unendedFinding({ handler, scope, pass, jump }: PlacedTurn): FindingDraft {
  return {
    id: findingId,
    subject: product(handler),
    check: [product(handler)],
    outcome: 'unknown',
    brief: ['No end'],
    title: say`${product(handler)} could not be timed (${scope})`,
    reason: say`The trace shows its start and not its end. ${shapeSentence(pass)}`,
    nextStep: [
      'If the trace stops there, capture for longer: the handler may have hung. Otherwise look at its events.',
    ],
    jump,
  };
}

const unknownShape: FindingDraft = {
  ...overall,
  outcome: 'unknown',
  brief: ['Unknown shape'],
  title: ['The handlers’ keys are accessed in an unknown pattern, so they could not be timed'],
  reason: ['Their keys are neither opened and closed in turn, nor are their Events and Flags read in turn.'],
  nextStep: ['Capture again with no filter on the operation or the result.'],
  jump: listJump,
};

function findingsOf(logons: Logon[], turns: PlacedTurn[], slowMs: number): FindingDraft[] {
  const byHandler = [...groupBy(turns, ({ handler }) => handler.toLowerCase()).values()];
  const longest = byHandler.flatMap((own) => own.filter(isTimed).sort((a, b) => b.durationMs - a.durationMs)[0] ?? []);
  longest.sort((a, b) => b.durationMs - a.durationMs);
  const slow = longest.filter((turn) => turn.durationMs >= slowMs).map(slowFinding);
  const unsure = [
    ...byHandler.flatMap((own) => own.filter((turn) => !isTimed(turn)).slice(0, 1)).map(unendedFinding),
    ...(logons.some(({ passes }) => passes.some(({ shape }) => shape === 'unknown')) ? [unknownShape] : []),
  ];
  const [top] = longest;
  if (!top && unsure.length === 0) return [unknownShape];
  if (!top || slow.length > 0 || unsure.length > 0) return [...slow, ...unsure];
  const quick: FindingDraft = {
    ...overall,
    ...ok({ count: turns.length, noun: 'handler call' }),
    brief: say`Under ${durationMs(slowMs)}`,
    title: say`No handler took ${durationMs(slowMs)} in ${counted(logons.length, 'logon')}`,
    reason: say`The longest was ${product(top.handler)}, at ${durationMs(top.durationMs)}. ${shapeSentence(top.pass)}`,
    jump: top.jump,
  };
  return [quick];
}

function readingsOf(logons: Logon[], turns: PlacedTurn[]): ReadingDraft[] {
  const handlers = turns.filter(isTimed).map(({ handler, scope, logonNumber, durationMs: ms, isOpen }) => {
    const label = product(handler);
    const naming = { id: durationId, label, name: say`Handler ${label}`, scope, occasion: logonNumber };
    return atLeast(exactReading({ ...naming, role: 'cost' }, durationMs(ms)), isOpen);
  });
  const permissions = logons.flatMap(({ permissions }, i) => {
    const naming = {
      id: 'profile.hive-permissions',
      name: ['The new hive’s permissions'],
      scope: say`logon ${count(i + 1)}`,
    };
    return permissions ? [exactReading({ ...naming, role: 'cost' }, durationMs(permissions.durationMs))] : [];
  });
  return [...handlers, ...permissions];
}

export function judgeTrace(facts: WalkFacts, slowMs: number): Required<Judgement> {
  const { logons } = facts;
  const obstacle =
    (facts.eventCount > 0 && lackOfColumns(facts, handlerFields, 'The handlers’ times')) ||
    (logons.length === 0 && noLogon(facts));
  if (obstacle)
    return {
      readings: [],
      findings: [{ ...overall, ...obstacle, ...(facts.logonsOverlap && { jump: listJump }) }],
      views: [],
    };
  const turns = placedTurns(facts, slowMs);
  return {
    readings: readingsOf(logons, turns),
    findings: findingsOf(logons, turns, slowMs),
    views: traceViews(logons, turns),
  };
}
