// The page of a whole site.

import { check } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, host, listed, percent, product, say } from '../../core/report/phrase';
import type { MonitorFacts, SiteSummary } from '../../sources/monitor/facts';
import type { Site } from '../../sources/site/facts';
import { changeFindings, factorFindings } from './causes';
import type { Limits } from './checks';
import { dropCheck, periodOf, readingsOf, roundTripFinding, unlessGapIn } from './checks';
import { failureCheck, meaningOf } from './failures';
import { logonFollowUps, siteCheck } from './follow-ups';
import { remedies } from './remedies';
import { siteViews } from './site-views';
import { slowId } from './user-logons';
import { inPhase, minuteOf } from './words';

function logonFinding(
  { logons, untimedCount, slowest: [slowest] }: SiteSummary,
  facts: MonitorFacts,
  slowMs: number,
): FindingDraft {
  const one = check(slowId, 'Logon time');
  const medianMs = logons.phases.total;
  const untimed = say`Monitor has no time for ${counted(untimedCount, 'logon')}.`;
  if (medianMs === null || (medianMs < slowMs && untimedCount > logons.count))
    return untimedCount > 0
      ? one.unknown(
          'The logon time could not be checked',
          untimed,
          'The VDAs report it through Citrix Profile Management and its WMI plug-in. Check that both are installed.',
        )
      : one.unknown(
          'Monitor has no logon in the period',
          'An administrator with a scope sees only a part of the site.',
          'Choose a longer period.',
        );
  const [brief, title] = [[durationMs(medianMs)], say`Logons usually take ${durationMs(medianMs)}`];
  return medianMs >= slowMs
    ? one.problem('warning', remedies.logon, {
        brief,
        title,
        reason: inPhase(logons.phases, null),
        followUps: slowest ? logonFollowUps(slowest) : [],
      })
    : one.ok(
        { count: logons.count, noun: 'logon', period: periodOf(facts) },
        brief,
        title,
        untimedCount > 0 ? { reason: untimed } : {},
      );
}

/** Every site has a few failures and disconnects, and a few users who keep trying. */
const [mostFailedShare, mostDroppedShare] = [0.03, 0.1];
const areMany = (share: number, userCount: number): boolean => share >= (userCount < 5 ? mostFailedShare : 0.01);

function failureFindings({ failures, connectionCount }: SiteSummary, facts: MonitorFacts): FindingDraft[] {
  const triedCount = failures.reduce((total, one) => total + one.count, connectionCount);
  const each = failures.map(({ count: failedCount, userCount, latest }) => {
    const { words, remedy, followUps } = meaningOf(latest);
    const [brief, title] = [
      [count(failedCount)],
      say`${count(failedCount)} of ${counted(triedCount, 'connection')} failed because ${[words]}`,
    ];
    const reason = say`That affected ${counted(userCount, 'user')}, the last at ${minuteOf(latest.atMs, facts)}. Monitor calls it ${product(latest.reason ?? '')}.`;
    const one = failureCheck(latest.reason);
    return areMany(failedCount / triedCount, userCount)
      ? one.problem('warning', remedy, { brief, title, reason, followUps })
      : one.note(brief, title, { reason, followUps });
  });
  if (each.some(({ outcome }) => outcome === 'problem')) return each;
  const failedCount = triedCount - connectionCount;
  if (failedCount >= mostFailedShare * triedCount && failures[0]) {
    const title = say`${count(failedCount)} of ${counted(triedCount, 'connection')} failed, for ${counted(failures.length, 'reason')}`;
    return [
      failureCheck().problem('warning', meaningOf(failures[0].latest).remedy, {
        brief: [count(failedCount)],
        title,
        followUps: [siteCheck],
      }),
      ...each,
    ];
  }
  const fine = failureCheck().ok(
    { count: triedCount, noun: 'connection', period: periodOf(facts) },
    'Few',
    failures.length > 0 ? 'Few connections failed' : 'No connection failed',
  );
  return [...each, unlessGapIn(facts, 'The sessions', 'The connection failures')(fine)];
}

function dropFinding({ dropCount, connectionCount }: SiteSummary, facts: MonitorFacts): FindingDraft {
  const brief = [percent((100 * dropCount) / connectionCount)];
  const title = say`${count(dropCount)} of ${counted(connectionCount, 'connection')} were interrupted and reconnected at once`;
  return dropCount > mostDroppedShare * connectionCount
    ? dropCheck.problem('warning', remedies.line, { brief, title })
    : dropCheck.ok({ count: connectionCount, noun: 'connection', period: periodOf(facts) }, brief, title);
}

function outageFindings({ outages }: SiteSummary): FindingDraft[] {
  const one = check('machine-failures', 'Machine failures');
  const namesOf = (some: typeof outages) => [...new Set(some.map(({ machine }) => machine))].map(host);
  const [all, open] = [namesOf(outages), namesOf(outages.filter(({ isOpen }) => isOpen))];
  if (open.length > 0)
    return [
      one.problem('warning', remedies.capacity, {
        brief: counted(open.length, 'machine'),
        title: say`Failed, and not yet recovered: ${listed(open)}`,
        followUps: [siteCheck],
      }),
    ];
  return all.length > 0
    ? [one.note(counted(all.length, 'machine'), say`Failed in the period, and since recovered: ${listed(all)}`)]
    : [];
}

export const judgeSite = (
  summary: SiteSummary,
  facts: MonitorFacts,
  limits: Limits,
  log: Site['changes'],
): Judgement => ({
  readings: readingsOf(summary.logons),
  findings: [
    ...changeFindings(summary, facts, log),
    ...factorFindings(summary, facts, limits['slow-logon']).map(
      unlessGapIn(facts, 'The sessions', 'The connection failures', 'The round-trip times'),
    ),
    unlessGapIn(facts, 'The sessions')(logonFinding(summary, facts, limits['slow-logon'])),
    unlessGapIn(facts, 'The sessions', 'The disconnects')(dropFinding(summary, facts)),
    ...failureFindings(summary, facts),
    roundTripFinding(summary.roundTrip, 'session', facts, limits, ['The round trip']),
    ...outageFindings(summary),
  ],
  views: siteViews(summary, facts, log ?? []),
});
