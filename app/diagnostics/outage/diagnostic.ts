import { groupBy, onceForEach } from '../../core/collections';
import { machineKeys } from '../../core/evidence/host-address';
import { type Unread, unlessUnread } from '../../core/evidence/unread';
import { check, worstTitle } from '../../core/judging/check';
import { defineDiagnostic, type FactsOf, type Judgement } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { counted, durationMs, freeText, host, listed, say, time } from '../../core/report/phrase';
import { atLeast, exactReading } from '../../core/report/reading';
import type { Phrase } from '../../core/report/value';
import {
  type CitrixLog,
  citrixLogs,
  coveredFromMs,
  lacksCitrixEvents,
  logBasis,
  unreadLog,
} from '../../digests/citrix-logs';
import { clockIn, wallText } from '../../formats/text/dates';
import broker from '../../sources/broker/source';
import brokerWatch from '../../sources/broker-watch/source';
import citrixEvents from '../../sources/citrix-events/source';
import eventLog from '../../sources/event-log/source';
import { partialLogs } from '../../sources/logons/partial-logs';
import storefront from '../../sources/storefront/source';
import storefrontFiles from '../../sources/storefront-files/source';
import { aligned } from './clocks';
import { type Episode, isOfController } from './episodes';
import { type Incident, incidentsIn, lengthOf } from './incidents';
import { listingFindings, syncFindings } from './readiness';
import { remedies } from './remedies';
import { viewsOf } from './timeline';

const id = 'database-outage';
const mostIncidents = 10;

const gapsIn = (factsOf: FactsOf): Unread[] => partialLogs(factsOf(citrixEvents), ['Application']);
const isController = ({ events }: CitrixLog): boolean => events.some(isOfController);
const withVdasMs = ({ unserved, registering }: Incident): number =>
  lengthOf([...unserved, ...registering.map(({ interval }) => interval)]);

function outageFinding(computer: string, incident: Incident, when: Phrase): FindingDraft {
  const { isFinished, lossCount, unaffected, quiet, unserved, registering, episodes, startMs, endMs } = incident;
  if (episodes.every(({ isStartUnlogged }) => isStartUnlogged))
    return check(id, 'Database', host(computer)).problem('warning', remedies.database, {
      brief: 'An outage',
      title: say`${host(computer)} came out of a database outage at ${when}, which began before the log does`,
      reason: 'How long it lasted is not known. Add an older log, or give the parameter since a longer time.',
    });
  const hasCache = episodes.some(({ activeMs }) => activeMs !== null);
  const lost = say`${host(computer)} lost the database ${lossCount > 1 ? say`${counted(lossCount, 'time')} from` : ['at']} ${when}`;
  const atLeast = isFinished || hasCache ? '' : 'at least ';
  const vdas =
    registering.length > 0 ? say`, or up to ${durationMs(withVdasMs(incident))} with the VDAs registering again` : [];
  const cost =
    unserved.length > 0
      ? say`. Users could not start sessions for ${[atLeast]}${durationMs(lengthOf(unserved))}${vdas}`
      : vdas;
  const unless =
    quiet.length > 0 && unserved.length > 0
      ? say`, unless ${listed(quiet.map(host))}, which logged no loss, could broker`
      : [];
  const others =
    unaffected.length > 0 ? say`. ${listed(unaffected.map(host))} still reached it, and so could broker` : [];
  return check(id, 'Database', host(computer)).problem(
    isFinished && lossCount < 3 ? 'warning' : 'critical',
    remedies.database,
    {
      brief: !isFinished ? 'Not over' : lossCount > 2 ? 'Flapping' : 'An outage',
      title: say`${lost}${isFinished ? [] : [', and the log ends before its return']}${cost}${unless}${others}`,
      reason: say`${[hasCache ? 'Local Host Cache took over' : 'Local Host Cache did not take over']}. The outage ${[isFinished ? 'lasted' : 'had lasted']} ${durationMs(endMs - startMs)}.${
        incident.stalls.length > 0
          ? []
          : [' It may have begun some 24 s earlier: the broker logs a loss only when its requests time out.']
      }`,
      costMs: withVdasMs(incident),
    },
  );
}

/** A controller with nothing in its log is known for one only by its services. */
function judgeQuiet(factsOf: FactsOf): Judgement {
  const one = check(id, 'Database');
  const unknown = (reason: Phrase, nextStep: string): FindingDraft =>
    one.unknown('Whether the database was lost is not known', reason, nextStep);
  function finding(): FindingDraft {
    const { state } = factsOf.input(citrixEvents);
    const [live] = factsOf(citrixEvents).filter((facts) => facts.platform === 'windows');
    if (state !== 'facts' || !live) return unknown(['Its log was not read.'], 'Run the probe citrix-events.');
    const unread = unreadLog(factsOf);
    if (unread) return unknown(say`The log could not be read: ${freeText(unread)}`, 'Use an account that may read it.');
    const untilMs = Date.parse(live.choice.until || live.now);
    const basis = logBasis({ fromMs: coveredFromMs(live), untilMs, timeZone: null });
    return unlessUnread(
      gapsIn(factsOf),
      one.ok(basis, 'No outage', 'The controller logged no loss of the database in the period'),
    );
  }
  if (lacksCitrixEvents(factsOf)) return { readings: [], findings: [one.neverComputed()] };
  return { readings: [], findings: factsOf(broker).some(({ services }) => services.length > 0) ? [finding()] : [] };
}

/** All the hosts' logs, on one clock. */
const siteOf = onceForEach((peers: FactsOf) => {
  const logs = aligned(citrixLogs(peers));
  const keyOf = machineKeys(logs.map(({ computer }) => computer));
  const parts = incidentsIn(logs, peers(brokerWatch)).flatMap((incident) =>
    [...new Set(incident.episodes.map(({ computer }) => keyOf(computer)))].map((key) => ({ key, incident })),
  );
  const byKey = groupBy(parts, ({ key }) => key);
  return {
    logs,
    keyOf,
    shiftsMs: new Map(logs.map(({ computer, shiftMs }) => [keyOf(computer), shiftMs])),
    incidentsOf: (computer: string): Incident[] => byKey.get(keyOf(computer))?.map(({ incident }) => incident) ?? [],
    controllers: logs.filter(isController).map(({ computer }) => computer),
  };
});

export default defineDiagnostic({
  id: 'outage',
  title: 'Database outages',
  needs: [eventLog, citrixEvents],
  uses: [broker, brokerWatch, storefront, storefrontFiles],
  thresholds: {},
  remedies: Object.values(remedies),
  page: true,

  judge(factsOf, _, peers) {
    const own = citrixLogs(factsOf).find(isController);
    if (!own) return judgeQuiet(factsOf);
    const { computer } = own;
    const timeOf = (utcMs: number): Phrase => [time(wallText(clockIn(own.timeZone).toWallMs(utcMs)))];
    const { logs, keyOf, shiftsMs, incidentsOf, controllers } = siteOf(peers);
    const isOwn = (one?: Pick<Episode, 'computer'>): boolean => keyOf(one?.computer ?? null) === keyOf(computer);
    const shiftMs = shiftsMs.get(keyOf(computer)) ?? 0;
    const incidents = incidentsOf(computer)
      .filter(({ endMs }) => endMs >= own.fromMs - shiftMs)
      .slice(0, mostIncidents);
    // By its own clock, since each probe measures the skew a little differently.
    const loggedMs = ({ episodes }: Incident): number => Math.round((episodes.find(isOwn)?.lostMs ?? 0) + shiftMs);
    const quiet = check(id, 'Database', host(computer)).ok(
      logBasis(own),
      'No outage',
      say`${host(computer)} logged no loss of the database`,
    );
    return {
      readings: incidents.flatMap((incident) => {
        const scope = timeOf(incident.startMs);
        const isOpen = !incident.isFinished || incident.episodes.some(({ isStartUnlogged }) => isStartUnlogged);
        return [
          exactReading(
            { id: 'outage.unserved', name: ['Time with no broker'], scope },
            durationMs(lengthOf(incident.unserved)),
          ),
          exactReading(
            { id: 'outage.unserved-with-vdas', name: ['With VDAs registering again'], scope },
            durationMs(withVdasMs(incident)),
          ),
        ].map((reading) => atLeast(reading, isOpen));
      }),
      findings: [
        ...(incidents.length > 0
          ? incidents.map((one) => ({ ...outageFinding(computer, one, timeOf(one.startMs)), atMs: loggedMs(one) }))
          : [unlessUnread(gapsIn(factsOf), quiet)]),
        ...syncFindings(own, timeOf),
        ...listingFindings(computer, controllers, peers),
      ],
      // The steps are the whole site's, so one controller lists them for all.
      views: incidents.flatMap((one) => viewsOf(one, timeOf, logs).slice(0, isOwn(one.episodes[0]) ? 2 : 1)),
    };
  },

  summarise: worstTitle,
});
