import { dayMs } from '../../core/evidence/period';
import { count, freeText, host, product, say, user } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { SeriesView, TableView, View } from '../../core/report/view';
import { headings, isEmpty } from '../../core/report/view';
import { factors } from '../../digests/factors';
import type { MonitorFacts, SiteSummary } from '../../sources/monitor/facts';
import type { Site } from '../../sources/site/facts';
import { entriesAround, isImageUpdate } from './causes';
import { lineOf, logonRows, phaseTable, zoneOffsetOf } from './user-views';
import { dateOf, effectOf, meanOf, minuteOf, outcomes } from './words';

function trendOf({ days, changes }: SiteSummary, facts: MonitorFacts): SeriesView {
  const zoneOffsetMs = zoneOffsetOf(facts);
  const daily = (label: string, valueOn: (day: (typeof days)[number]) => number | null) => [
    lineOf(
      label,
      days.flatMap((day): [number, number][] => {
        const value = valueOn(day);
        return value === null ? [] : [[day.dayMs - zoneOffsetMs, value]];
      }),
    ),
  ];
  const panels: SeriesView['panels'] = [
    {
      title: ['Logon time, median'],
      kind: 'duration',
      lines: daily('Logon time', ({ logons }) => logons.phases.total),
    },
    {
      title: ['Failed connections'],
      kind: 'percent',
      lines: daily('Failed', (day) => (100 * day.failureCount) / (day.failureCount + day.connectionCount)),
    },
  ];
  return {
    type: 'series',
    title: ['Day by day'],
    stepMs: dayMs,
    zoneOffsetMs,
    panels: panels.filter(({ lines }) => lines[0]?.values.length),
    marks: changes.map((one) => ({
      atMs: one.dayMs - zoneOffsetMs,
      label: one.outcome === 'logon' ? 'Slower from here' : '',
    })),
  };
}

function rankingOf({ outcome, suspects }: SiteSummary['studies'][number]): TableView {
  const hasCause = suspects.some(({ isBlamed }) => isBlamed);
  return {
    type: 'table',
    title: [`${outcomes[outcome].name}: what they share`],
    group: 'factors',
    note: [
      `Each factor’s worst value, the most likely cause first.${hasCause ? ' One can have a large effect and not be the cause, because it shares machines or users with the cause.' : ''}`,
    ],
    columns: headings('Factor', 'Value', 'Cases', 'There', 'Elsewhere', 'Effect', 'The cause'),
    rows: suspects.map((one) => [
      [factors[one.factor].name],
      [factors[one.factor].kind(one.level)],
      [count(one.count)],
      meanOf(outcome, one.inside),
      meanOf(outcome, one.outside),
      effectOf(outcome, one),
      [one.isBlamed ? 'Yes' : 'No'],
    ]),
  };
}

function changeViews({ changes }: SiteSummary, facts: MonitorFacts, log: NonNullable<Site['changes']>): View[] {
  const slower = changes.find(({ outcome }) => outcome === 'logon');
  const entries = new Set(changes.flatMap((one) => entriesAround(one.dayMs, log, facts)));
  return [
    phaseTable(
      'Before and after',
      'Median',
      slower?.logons
        ? [
            [say`Before ${dateOf(slower.dayMs)}`, slower.logons.outside.phases],
            [['From then on'], slower.logons.inside.phases],
          ]
        : [],
    ),
    {
      type: 'table',
      title: ['The configuration log around then'],
      columns: headings('Time', 'Kind', 'Who', 'What'),
      rows: [...entries].map((one) => [
        [minuteOf(Date.parse(one.at ?? ''), facts)],
        [isImageUpdate(one) ? 'Image update' : 'Change'],
        one.user ? [user(one.user)] : [],
        [freeText(one.text ?? '')],
      ]),
    },
  ];
}

export function siteViews(summary: SiteSummary, facts: MonitorFacts, log: NonNullable<Site['changes']>): View[] {
  const { studies, logons, slowest, outages } = summary;
  const hasCause = ({ suspects }: SiteSummary['studies'][number]): number =>
    Number(suspects.some(({ isBlamed }) => isBlamed));
  const labelOf = (one: (typeof slowest)[number]): Phrase =>
    say`${minuteOf(one.atMs, facts)}${one.user ? say`, ${user(one.user)}` : []}`;
  const views: View[] = [
    trendOf(summary, facts),
    ...changeViews(summary, facts, log),
    ...studies.toSorted((a, b) => hasCause(b) - hasCause(a)).map(rankingOf),
    phaseTable(
      'The slowest logons',
      'Logon',
      logons.count > 0 ? [[['Usual'], logons.phases], ...logonRows(slowest, labelOf)] : [],
    ),
    {
      type: 'table',
      title: ['Machine failures'],
      columns: headings('Machine', 'Fault', 'Times', 'Back'),
      rows: outages.map((one) => [
        [host(one.machine)],
        [product(one.fault)],
        [count(one.count)],
        [one.isOpen ? 'No' : 'Yes'],
      ]),
    },
  ];
  return views.filter((view) => !isEmpty(view));
}
