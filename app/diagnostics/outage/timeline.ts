import { counted, durationMs, host, joined, say } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import { headings, type Span, type TableView, type TimelineView } from '../../core/report/view';
import type { AlignedLog } from './clocks';
import type { Episode } from './episodes';
import type { Incident, Interval } from './incidents';

const series = ['Brokering', 'No new sessions', 'Local Host Cache', 'No database', 'Seen from outside'] as const;
const mostSpans = 60;

type Row = [label: Phrase, interval: Interval, series: (typeof series)[number]];

function episodeRows(
  { computer, lostMs, handOverMs, electedMs, activeMs, backMs, normalMs }: Episode,
  endMs: number,
): Row[] {
  const steps: [string, number | null, number | null, Row[2]][] = [
    ['database lost', lostMs, backMs ?? normalMs ?? endMs, 'No database'],
    ['hand-over', handOverMs, electedMs ?? activeMs ?? handOverMs, 'Local Host Cache'],
    ['election', electedMs, Math.max(activeMs ?? 0, electedMs ?? 0), 'Local Host Cache'],
    ['Local Host Cache active', activeMs, normalMs ?? endMs, 'Local Host Cache'],
    ['database back', backMs, normalMs ?? backMs, 'Brokering'],
    ['normal brokering', normalMs === backMs ? null : normalMs, normalMs, 'Brokering'],
  ];
  return steps.flatMap(([step, from, until, kind]): Row[] =>
    from === null ? [] : [[say`${host(computer)}: ${[step]}`, [from, until ?? from], kind]],
  );
}

function clockNote(logs: AlignedLog[]): Phrase {
  const moved = logs
    .filter(({ shiftMs }) => shiftMs !== 0)
    .map(
      ({ computer, shiftMs, basis }) =>
        say`${host(computer)} was ${durationMs(Math.abs(shiftMs))} ${[shiftMs > 0 ? 'ahead' : 'behind']} (${[basis]}), which is taken out.`,
    );
  const unknown = logs.length > 1 && logs.some(({ basis }) => basis === 'as logged');
  return joined(
    [...moved, ...(unknown ? [[`The ${moved.length > 0 ? 'other ' : ''}clocks are taken as they were logged.`]] : [])],
    ' ',
  );
}

export function viewsOf(
  incident: Incident,
  timeOf: (utcMs: number) => Phrase,
  logs: AlignedLog[],
): [TimelineView, TableView] {
  const when = timeOf(incident.startMs);
  const rows: Row[] = [
    ...incident.unserved.map((interval): Row => [['No broker'], interval, 'No new sessions']),
    ...incident.registering.map(
      ({ interval, vdaCount }): Row => [
        say`${counted(vdaCount, 'VDA')} registering again`,
        interval,
        'No new sessions',
      ],
    ),
    ...incident.stalls.map((interval): Row => [['Broker watch: stalled'], interval, 'Seen from outside']),
    ...incident.storeErrors.map(
      ({ computer, interval, count }): Row => [
        say`${host(computer)}: ${counted(count, 'StoreFront error')}`,
        interval,
        'Seen from outside',
      ],
    ),
    ...incident.episodes.flatMap((episode) => episodeRows(episode, incident.endMs)),
  ];
  const spans = rows.slice(0, mostSpans).map(
    ([label, [from, until], kind]): Span => ({
      label,
      startMs: from - incident.startMs,
      durationMs: until - from,
      series: kind,
      notes: [say`At ${timeOf(from)}`],
      jump: null,
    }),
  );
  const note = clockNote(logs);
  const steps = spans.map((span) => [
    span.label,
    [durationMs(span.startMs)],
    [durationMs(span.durationMs)],
    timeOf(incident.startMs + span.startMs),
  ]);
  return [
    { type: 'timeline', title: say`The outage of ${when}`, note, group: 'outage', series: [...series], spans },
    {
      type: 'table',
      title: say`The steps from ${when}`,
      note,
      group: 'steps',
      columns: headings('Step', 'After', 'For', 'At'),
      rows: steps,
    },
  ];
}
