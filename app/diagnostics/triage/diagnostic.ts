import type { Unread } from '../../core/evidence/unread';
import { unlessUnread } from '../../core/evidence/unread';
import { check, isProblem, worstTitle } from '../../core/judging/check';
import type { FactsOf } from '../../core/judging/diagnostic';
import { defineDiagnostic } from '../../core/judging/diagnostic';
import { byUrgency } from '../../core/report/finding';
import { counted, host, say } from '../../core/report/phrase';
import eventLog from '../../sources/event-log/source';
import eventsProbe from '../../sources/events/source';
import { troubles } from './digest';
import { explainErrors } from './explanation';
import { errorId, findingsOf, leadId, readingsOf } from './findings';
import { hostEventsOf } from './groups';
import { remedies } from './remedies';
import { viewsOf } from './views';

const notWindows = check(errorId, 'Errors').notApplicable('Not Windows', 'Linux has no Windows event logs');

/** An all-clear cannot rest on logs that were read only part of the way back, or not at all. */
function unreadLogs(factsOf: FactsOf): Unread[] {
  return factsOf(eventsProbe)
    .flatMap((facts) => (facts.platform === 'windows' ? facts.logs : []))
    .filter(({ state }) => state === 'capped' || state === 'unreadable')
    .map(({ channel, state, reason }) => ({
      what: state === 'capped' ? 'Part of the log' : 'The log',
      path: channel,
      reason: reason ?? '',
    }));
}

export default defineDiagnostic({
  id: 'triage',
  title: 'Errors and crashes',
  needs: [troubles, eventsProbe],
  uses: [eventLog],
  thresholds: {
    'recurring-error': {
      default: 3,
      range: [1, Infinity],
      description: 'How often an error that is not known must occur to be a problem',
    },
    'lead-hours': {
      default: 24,
      description: 'How many hours before an error’s first occurrence a change counts as a possible cause',
    },
  },
  remedies,
  page: true,

  judge(factsOf, limits) {
    if (factsOf(eventsProbe).some(({ platform }) => platform === 'linux'))
      return { readings: [], findings: [notWindows] };
    const events = hostEventsOf(factsOf);
    if (!events) return { readings: [], findings: [] };
    const findings = findingsOf(events, limits).map((one) =>
      'basis' in one ? unlessUnread(unreadLogs(factsOf), one) : one,
    );
    return { readings: readingsOf(events), findings, views: viewsOf([{ origin: null, events }], limits) };
  },

  survey: (origins, limits) =>
    viewsOf(
      origins.flatMap(({ origin, factsOf }) => {
        const events = hostEventsOf(factsOf);
        return events ? { origin, events } : [];
      }),
      limits,
    ),

  explain: explainErrors,

  summarise(findings, _, askedCount) {
    const problems = findings.filter(isProblem).sort(byUrgency);
    const [worst] = problems;
    if (!worst)
      return askedCount > 1 && findings.every(({ outcome }) => outcome === 'ok')
        ? say`No recurring or harmful error in the logs of ${counted(findings.length, 'host')}.`
        : worstTitle(findings);
    const kinds = new Set(problems.map(({ subject }) => subject?.value.toLowerCase())).size;
    const hosts = new Set(
      problems.filter(({ subject }) => subject?.value === worst.subject?.value).map(({ origin }) => origin),
    );
    const where =
      askedCount > 1
        ? say`, on ${host(worst.origin ?? '')}${hosts.size > 1 ? say` and ${counted(hosts.size - 1, 'other host')}` : []}`
        : [];
    const lead = findings.find(
      ({ id, origin, subject }) => id === leadId && origin === worst.origin && subject?.value === worst.subject?.value,
    );
    const more = kinds > 1 ? say` The logs show ${counted(kinds - 1, 'more problem')}.` : [];
    return say`${worst.title}${where}.${lead?.reason ? say` ${lead.reason}` : []}${more}`;
  },
});
