import { groupBy } from '../../core/collections';
import type { Clock } from '../../formats/text/dates';
import type { SiteSummary } from './facts';
import { causesIn, dayOf } from './studies';
import { kept, medianOf, usualOf } from './usual';
import type { Outage, Visit } from './visit';
import { isLogon } from './visit';

const [slowestCount, mostOutages] = [10, 500];

const countOf = (visits: Visit[], holds: (visit: Visit) => boolean): number => visits.filter(holds).length;
const isFailure = ({ kind }: Visit): boolean => kind === 'failure';

function slowestOf(visits: Visit[]): Visit[] {
  const logons = visits.filter(isLogon);
  const leastMs =
    Float64Array.from(logons.map(({ phases }) => phases.total))
      .sort()
      .at(-slowestCount) ?? 0;
  return logons
    .filter(({ phases }) => phases.total >= leastMs)
    .sort((a, b) => b.phases.total - a.phases.total)
    .slice(0, slowestCount);
}

/** The visits are in order of time. */
export function summarise(visits: Visit[], outages: Outage[], clock: Clock): SiteSummary {
  const logons = usualOf(visits);
  const failures = visits.filter(isFailure);
  const roundTrips = visits.map(({ roundTripMs }) => roundTripMs).filter((ms) => ms !== null);
  return {
    ...causesIn(visits, clock),
    logons,
    untimedCount: countOf(visits, ({ kind }) => kind === 'untimed'),
    connectionCount: visits.length - failures.length,
    dropCount: countOf(visits, ({ end }) => end === 'drop'),
    roundTrip: { count: roundTrips.length, medianMs: medianOf(roundTrips) },
    failures: [...groupBy(failures.toReversed(), ({ reason }) => reason).values()]
      .map((own) => ({ count: own.length, userCount: new Set(own.map(({ user }) => user)).size, latest: kept(own[0]) }))
      .sort((a, b) => b.count - a.count),
    outages: [...groupBy(outages, ({ machine, fault }) => `${machine?.name} ${fault}`).values()]
      .flatMap((own) => {
        const [{ machine, fault }] = own;
        return machine
          ? { machine: machine.name, fault, count: own.length, isOpen: own.some(({ endMs }) => endMs === null) }
          : [];
      })
      .sort((a, b) => Number(b.isOpen) - Number(a.isOpen) || b.count - a.count)
      .slice(0, mostOutages),
    slowest: slowestOf(visits).map(kept),
    days: [...groupBy(visits, (one) => dayOf(one, clock))].map(([dayMs, own]) => {
      const failureCount = countOf(own, isFailure);
      return { dayMs, logons: usualOf(own), failureCount, connectionCount: own.length - failureCount };
    }),
  };
}
