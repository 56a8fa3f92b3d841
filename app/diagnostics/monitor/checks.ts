// What the page of a user and that of the site share.

import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import type { Basis } from '../../core/judging/basis';
import { check } from '../../core/judging/check';
import type { FindingDraft, FollowUp } from '../../core/report/finding';
import { count, durationMs, say, term } from '../../core/report/phrase';
import type { ReadingDraft } from '../../core/report/reading';
import { exactReading } from '../../core/report/reading';
import type { Phrase } from '../../core/report/value';
import { periodText } from '../../formats/text/dates';
import type { MonitorFacts, Part, SiteSummary, Usual } from '../../sources/monitor/facts';
import { phaseNames, phases } from '../../sources/monitor/visit';
import { remedies } from './remedies';

export type Limits = Record<'slow-logon' | 'high-round-trip', number>;

export const periodOf = ({ fromMs, untilMs, timeZone }: MonitorFacts): Basis['period'] =>
  periodText(fromMs, untilMs, timeZone);

/** A problem stands even on a part of the evidence. */
export const unlessGapIn =
  (facts: MonitorFacts, ...parts: Part[]) =>
  (finding: FindingDraft): FindingDraft => {
    const unread = unreadOf(facts, ...parts);
    if (finding.outcome === 'problem' || unread.length === 0) return finding;
    return {
      ...unlessUnread(unread, finding),
      nextStep: [
        'Run it again. If access was refused, use a Citrix administrator with the role Read Only Administrator.',
      ],
    };
  };

export const readingsOf = (logons: Usual): ReadingDraft[] => [
  exactReading({ id: 'monitor.logons', name: ['Logons'] }, count(logons.count)),
  ...phases.flatMap((phase) => {
    const medianMs = logons.phases[phase];
    const naming = {
      id: 'monitor.phase',
      label: term(phase),
      name: [`${phaseNames[phase]}, median`],
      role: 'cost' as const,
    };
    return medianMs === null ? [] : exactReading(naming, durationMs(medianMs));
  }),
];

export const dropCheck = check('session-drops', 'Disconnects');

export function roundTripFinding(
  { count: seen, medianMs }: SiteSummary['roundTrip'],
  noun: string,
  facts: MonitorFacts,
  limits: Limits,
  subject: Phrase,
  followUps: FollowUp[] = [],
): FindingDraft {
  const one = check('high-round-trip', 'Round trip');
  const checked = unlessGapIn(facts, 'The round-trip times');
  if (medianMs === null) return checked(one.notApplicable('Not recorded', 'Monitor has recorded no round-trip time'));
  const [brief, title] = [[durationMs(medianMs)], say`${subject} is usually ${durationMs(medianMs)}`];
  return medianMs >= limits['high-round-trip']
    ? one.problem('warning', remedies.line, {
        brief,
        title,
        reason: 'That is the time from a key press to its effect on the screen.',
        followUps,
      })
    : checked(one.ok({ count: seen, noun }, brief, title));
}
