import { type Unread, whyUnread } from '../../core/evidence/unread';
import { check } from '../../core/judging/check';
import { defineDiagnostic, type FactsOf, type OriginFacts } from '../../core/judging/diagnostic';
import { byUrgency, type FindingDraft } from '../../core/report/finding';
import { counted, host, listed, say } from '../../core/report/phrase';
import { profileWalks } from '../../digests/profile-walks/digest';
import { slowLogonThreshold } from '../../digests/slow-logon';
import type { EventFacts } from '../../sources/event-log/facts';
import eventLog from '../../sources/event-log/source';
import { partialLogs } from '../../sources/logons/partial-logs';
import logonsProbe, { openingChannels } from '../../sources/logons/source';
import { breakDown, hasLength, slowestFirst, totalMs } from './breakdown';
import { coverageFindings } from './coverage';
import { explainGap } from './explanation';
import { noLogon, shortFindings, slowId, timeFindings, unfinishedFindings, unsureFindings } from './findings';
import { stoppedShort, withOpenPhases } from './open-phases';
import { readingsOf, totalId } from './readings';
import { remedies } from './remedies';
import { hostBars, type Located, mostListed, spreadTables } from './spread';
import { placeHandlers } from './traced-handlers';
import { waterfall, waterfallTable } from './waterfall';

const notWindows: FindingDraft = {
  id: slowId,
  check: ['Logon time'],
  outcome: 'not-applicable',
  brief: ['Not Windows'],
  title: ['Linux has no Windows event logs'],
};

const unseenLogons = (gaps: Unread[]): FindingDraft =>
  check(slowId, 'Logon time').unknown(
    'Older logons in the period may be missing',
    whyUnread(gaps),
    'Give a shorter period, or raise the parameter read-seconds.',
  );

function judgedLogons(factsOf: FactsOf, origin: string | null): Located[] {
  const [probed] = factsOf(logonsProbe).filter((facts) => facts.platform === 'windows');
  const probedMs = probed?.started && probed.choice.until === '' ? Date.parse(probed.started) : null;
  return factsOf(eventLog).flatMap((facts) => {
    const short = stoppedShort(facts.logons);
    return facts.logons.map((logon) => ({
      ...breakDown({ ...withOpenPhases(logon, facts, probedMs), isStoppedShort: short.has(logon) }),
      ...{ origin, host: facts.computer ?? origin ?? '' },
    }));
  });
}

/** Any log has errors to speak of. Only these leave the admin wondering where the logons are. */
const isAboutLogons = ({ logs, wantedUser, leftOutCount, unsureCount, citrix }: EventFacts): boolean =>
  wantedUser !== null ||
  leftOutCount + unsureCount > 0 ||
  (!citrix?.length && logs.some(({ log }) => ['winlogon', 'profile', 'sessions', 'policy', 'shell'].includes(log)));

const isUnfinished = ({ isOpen, logon }: Located): boolean => isOpen || logon.isStoppedShort === true;

/** One that the log cuts short before it was slow has no time, and would pass for a quick one. */
const timedAmong = (logons: Located[], slowMs: number): Located[] =>
  logons.filter((one) => hasLength(one) && !one.logon.isUnsure && (!isUnfinished(one) || totalMs(one) >= slowMs));

const logonsOf = (origins: OriginFacts[], slowMs: number): Located[] =>
  origins.flatMap(({ factsOf, origin }) => timedAmong(judgedLogons(factsOf, origin), slowMs));

export default defineDiagnostic({
  id: 'logon',
  title: 'Logons',
  needs: [eventLog, logonsProbe],
  uses: [profileWalks],
  thresholds: slowLogonThreshold,
  remedies,
  page: true,

  judge(factsOf, { 'slow-logon': slowMs }, peers) {
    const [probed] = factsOf(logonsProbe);
    if (probed?.platform === 'linux') return { readings: [], findings: [notWindows] };
    const facts = factsOf(eventLog);
    const found = judgedLogons(factsOf, null);
    const logons = found.map(({ logon }) => logon);
    if (!probed && logons.length === 0 && !facts.some(isAboutLogons)) return { readings: [], findings: [] };
    const timed = timedAmong(found, slowMs);
    const hung = new Set(timed.flatMap(({ isOpen, logon }) => (isOpen ? [logon] : [])));
    const handlers = placeHandlers(peers(profileWalks), logons, peers(eventLog).length === facts.length);
    const gaps = partialLogs(factsOf(logonsProbe), openingChannels);
    const doubts = [
      ...unfinishedFindings(logons, hung),
      ...shortFindings(logons),
      ...unsureFindings(facts, slowMs),
      ...coverageFindings(
        logons.filter((logon) => !hung.has(logon)),
        facts.flatMap(({ logs }) => logs),
        probed?.logs ?? [],
      ),
    ];

    const waterfalls = slowestFirst(timed)
      .filter(({ logon }, rank) => rank < mostListed || handlers.has(logon))
      .map((one) => waterfall(one, handlers.get(one.logon) ?? []));
    const [slowest] = waterfalls;
    if (!slowest)
      return {
        readings: [],
        findings: [
          gaps.length > 0 ? unseenLogons(gaps) : noLogon(facts, probed !== undefined, found.length),
          ...doubts,
        ],
      };
    const tables =
      timed.length > 1
        ? [...spreadTables(timed, facts[0]?.timeZone ?? 'UTC'), waterfallTable(slowest, 'The slowest logon')]
        : [waterfallTable(slowest, 'Phases')];
    return {
      readings: timed.flatMap(readingsOf),
      findings: [
        ...timeFindings(timed, found.filter(hasLength).length, slowMs, handlers),
        ...(gaps.length > 0 ? [unseenLogons(gaps)] : []),
        ...doubts,
      ],
      views: [...waterfalls, ...tables],
    };
  },

  survey(origins, { 'slow-logon': slowMs }) {
    const logons = logonsOf(origins, slowMs);
    const timeZone = origins.flatMap(({ factsOf }) => factsOf(eventLog))[0]?.timeZone ?? 'UTC';
    return logons.length > 0 ? [hostBars(logons), ...spreadTables(logons, timeZone)] : [];
  },

  explain: ({ baseline, candidate }, { 'slow-logon': slowMs }, differences) =>
    explainGap(
      { baseline: logonsOf(baseline, slowMs), candidate: logonsOf(candidate, slowMs) },
      differences.find(({ id }) => id === totalId),
    ),

  summarise(findings, readings) {
    const [lead] = findings.filter(({ id }) => id === slowId).sort(byUrgency);
    const totals = readings.filter(({ id }) => id === totalId);
    const isOfSeveral = new Set(findings.map(({ origin }) => origin)).size > 1;
    const places = [...new Set(totals.map(({ origin }) => origin))];
    const where = isOfSeveral
      ? say` on ${places.length > 2 ? counted(places.length, 'host') : listed(places.map(host))}`
      : [];
    const found =
      totals.length > 1 || (totals.length > 0 && isOfSeveral)
        ? say`Found ${counted(totals.length, 'logon')}${where}. `
        : [];
    return say`${found}${lead?.title ?? []}.`;
  },
});
