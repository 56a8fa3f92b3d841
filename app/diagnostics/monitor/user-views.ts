import { groupBy } from '../../core/collections';
import { address, durationMs, host, path, product, say } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { SeriesView, TableView, TimeLine, View } from '../../core/report/view';
import { headings, isEmpty } from '../../core/report/view';
import { mean } from '../../core/statistics/summary';
import { clockIn } from '../../formats/text/dates';
import type { KeptVisit, MonitorFacts, UserHistory, Usual } from '../../sources/monitor/facts';
import { usualOf } from '../../sources/monitor/usual';
import type { Phases } from '../../sources/monitor/visit';
import { phaseNames, phases } from '../../sources/monitor/visit';
import { meaningOf } from './failures';
import { groupUsual } from './user-logons';
import { durationCell, minuteOf } from './words';

export const lineOf = (label: string, points: [number, number][]): TimeLine => ({
  label: [label],
  side: null,
  timesMs: points.map(([atMs]) => atMs),
  values: points.map(([, value]) => value),
  hostCounts: points.map(() => 1),
  peaks: null,
});

export const zoneOffsetOf = ({ timeZone, untilMs }: MonitorFacts): number =>
  clockIn(timeZone).toWallMs(untilMs) - untilMs;

function timelineOf({ visits, roundTrips }: UserHistory, facts: MonitorFacts): SeriesView {
  const startMs = Math.max(facts.fromMs, Math.min(...visits.map(({ atMs }) => atMs)));
  const stepMs = 300_000 * Math.ceil((facts.untilMs - startMs + 1) / 2000 / 300_000);
  const steps = Array.from(
    { length: Math.max(0, (facts.untilMs - startMs) / stepMs) + 2 },
    (_, i) => startMs + (i - 1) * stepMs,
  );
  const connected = visits.filter(({ kind }) => kind !== 'failure');
  const sessionsAt = (ms: number): number =>
    connected.filter(({ atMs, endMs }) => atMs < ms + stepMs && (endMs ?? Infinity) >= ms).length;
  const trips = [...groupBy(roundTrips, ([atMs]) => stepMs * Math.floor(atMs / stepMs))].map(
    ([atMs, own]): [number, number] => [atMs, mean(own.map(([, ms]) => ms))],
  );
  return {
    type: 'series',
    title: ['Sessions, failures and disconnects'],
    stepMs,
    zoneOffsetMs: zoneOffsetOf(facts),
    panels: [
      ...(trips.length > 0
        ? [{ title: ['Round trip'], kind: 'duration' as const, lines: [lineOf('Round trip', trips)] }]
        : []),
      {
        title: ['Connected sessions'],
        kind: 'count',
        lines: [
          lineOf(
            'Sessions',
            steps.map((ms) => [ms, sessionsAt(ms)]),
          ),
        ],
      },
    ],
    marks: visits.flatMap(({ kind, atMs, end, endMs }) =>
      kind === 'failure'
        ? { atMs, label: 'Failed' }
        : end === 'drop' && endMs
          ? { atMs: endMs, label: 'Disconnected' }
          : [],
    ),
  };
}

/** Only the phases that any of the rows has. */
export function phaseTable(title: string, first: string, rows: [Phrase, Phases][]): TableView {
  const known = phases.filter((phase) => rows.some(([, own]) => own[phase] !== null));
  return {
    type: 'table',
    title: [title],
    note: ['Phases overlap, so they do not add up to the whole logon. An empty cell is not known.'],
    columns: headings(first, ...known.map((phase) => phaseNames[phase])),
    rows: rows.map(([label, own]) => [label, ...known.map((phase) => durationCell(own[phase]))]),
  };
}

export const logonRows = (visits: KeptVisit[], labelOf: (visit: KeptVisit) => Phrase): [Phrase, Phases][] =>
  visits.flatMap((one): [Phrase, Phases][] =>
    one.phases ? [[say`${labelOf(one)}${one.machine ? say` on ${host(one.machine)}` : []}`, one.phases]] : [],
  );

const kinds = { logon: 'Logon', untimed: 'Logon, not timed', reconnect: 'Reconnection' };
const ends = { logoff: 'Logged off', disconnect: 'Disconnected', drop: 'Disconnected, and reconnected at once' };

const connectionTable = (visits: KeptVisit[], facts: MonitorFacts): TableView => ({
  type: 'table',
  title: ['Connections'],
  columns: headings('Time', 'What', 'Machine', 'Client', 'Gateway', 'Lasted', 'End'),
  rows: visits.map((one) => [
    [minuteOf(one.atMs, facts)],
    [
      one.kind === 'failure'
        ? `Failed: ${meaningOf(one).words}`
        : one.atMs < facts.fromMs
          ? 'Connected'
          : kinds[one.kind],
    ],
    one.machine ? [host(one.machine)] : [],
    say`${one.client ? [host(one.client), ' '] : []}${one.clientVersion ? [product(one.clientVersion)] : []}`,
    one.gateway ? [address(one.gateway)] : [],
    one.endMs === null ? [] : [durationMs(one.endMs - one.atMs)],
    one.end ? [ends[one.end]] : [],
  ]),
});

export function userViews(history: UserHistory, facts: MonitorFacts): View[] {
  const { peers } = history;
  const visits = history.visits.toReversed();
  const usualRow = (label: Phrase, usual: Usual | null): [Phrase, Phases][] =>
    usual?.count ? [[label, usual.phases]] : [];
  const rows = [
    ...usualRow(['Usual for this user'], usualOf(visits)),
    ...usualRow(peers?.group ? say`Usual in ${path(peers.group)}` : ['Usual for others'], groupUsual(history)),
    ...logonRows(visits, ({ atMs }) => [minuteOf(atMs, facts)]),
  ];
  return [
    timelineOf(history, facts),
    phaseTable('Logons by phase', 'Logon', rows),
    connectionTable(visits, facts),
  ].filter((view) => !isEmpty(view));
}
