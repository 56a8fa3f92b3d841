// A report as a document, for every format that is read from top to bottom.
import { groupBy } from '../collections';
import type { Verdict } from '../judging/verdict';
import { byUrgency, type Finding } from '../report/finding';
import { formatValue } from '../report/format';
import { joined, listed, product, say, term, time } from '../report/phrase';
import { type Remedy, remedyCommand, remedySteps } from '../report/remedy';
import { type Report, sampleNotice } from '../report/report';
import type { Phrase } from '../report/value';
import { headings, isEmpty, type TableView, type View } from '../report/view';
import { costTable, otherDifferencesTable, ratioBars } from '../report-views/comparison-views';
import { fleetRanking } from '../report-views/fleet-ranking';
import { originName, readingsTable, timingBars } from '../report-views/reading-views';
import type { Snapshot } from '../snapshot/snapshot';

/** Findings that say the same, with the origins that they are about. */
export type Point = Finding & { origins: string[] };

export interface Chapter {
  title: string;
  summary: Phrase | null;
  points: Point[];
  views: View[];
}

export interface Outline {
  title: string | null;
  verdict: Verdict;
  headline: Phrase;
  /** What a reader must know before trusting it. */
  labels: string[];
  notes: string;
  chapters: Chapter[];
  remedies: { title: string; steps: string[]; commands: string[] }[];
  provenance: TableView;
  method: string[];
}

export const statusWords = {
  critical: 'Critical',
  warning: 'Warning',
  unknown: 'Could not check',
  ok: 'OK',
  note: 'Note',
  'not-applicable': 'Not applicable',
};

const originsInATable = 6;

function pointsOf(findings: Finding[]): Point[] {
  const alike = groupBy(findings.toSorted(byUrgency), ({ outcome, title, reason, code }) =>
    JSON.stringify([outcome, title, reason, code]),
  );
  return [...alike.values()].map((group) => ({
    ...group[0],
    origins: [...new Set(group.flatMap(({ origin }) => origin ?? []))],
    // Each origin's all-clear rests on evidence of its own.
    basis: group.length === 1 ? group[0].basis : undefined,
  }));
}

function comparisonChapters(report: Report): Chapter[] {
  const { comparison, findings, views } = report;
  if (!comparison) return [];
  const explaining = views.flatMap(({ origin, view }) => (origin === null ? [view] : []));
  const timings = timingBars(report).map((view) => ({ ...view, group: 'timings' }));
  return [
    {
      title: 'Comparison',
      summary: null,
      points: pointsOf(findings.filter(({ origin }) => origin === null)),
      views: [
        ...explaining,
        ratioBars(comparison),
        costTable(comparison),
        otherDifferencesTable(comparison),
        ...timings,
      ],
    },
  ];
}

function sectionChapter(report: Report, { diagnostic, title, summary }: Report['sections'][number]): Chapter {
  const isOwn = (one: { diagnostic: string; origin?: string | null }): boolean =>
    one.diagnostic === diagnostic && one.origin !== null;
  const points = pointsOf(report.findings.filter(isOwn));
  const ranked = [...new Set(points.flatMap(({ origins }) => origins))];
  const own = report.views
    .filter(isOwn)
    .sort((a, b) => ranked.indexOf(String(a.origin)) - ranked.indexOf(String(b.origin)));
  const isOfSeveral = new Set(own.map(({ origin }) => origin)).size > 1;
  // The same view of several origins is one set of alternatives, with the worst first.
  const views = own.map(
    ({ origin, view }): View =>
      isOfSeveral
        ? { ...view, title: say`${view.title}, ${term(String(origin))}`, group: view.group ?? view.type }
        : view,
  );
  const surveys = report.surveys
    .filter(isOwn)
    .map(({ view }) => ({ ...view, group: view.group && `all ${view.group}` }));
  return { title, summary, points, views: [...surveys, ...views] };
}

function readingViews({ readings, origins }: Report): View[] {
  const read = origins.filter(({ name }) => readings.some(({ origin }) => origin === name));
  return Array.from({ length: Math.ceil(read.length / originsInATable) }, (_, i) => {
    const some = read.slice(i * originsInATable, (i + 1) * originsInATable);
    const table = readingsTable(
      readings.filter(({ origin }) => some.some(({ name }) => name === origin)),
      some,
    );
    return { ...table, title: say`Readings of ${listed(some.map(originName), 3)}`, group: 'readings' };
  });
}

function noticeTable({ errors, warnings }: Report): TableView {
  const rows = [...errors, ...warnings].map(({ origin, message }) => [[term(origin ?? '')], message]);
  return {
    type: 'table',
    title: ['What could not be read, and warnings'],
    columns: headings('Source', 'Message'),
    rows,
  };
}

function provenance({ report, settings, createdAt, appVersion }: Snapshot): TableView {
  const { parameters, thresholds, period } = settings;
  const moment = (atMs: number | string): Phrase =>
    say`${time(new Date(atMs).toISOString().slice(0, 19).replace('T', ' '))} UTC`;
  const chosen = [
    ...Object.entries(parameters).flatMap(([name, value]) =>
      value.value === '' ? [] : `${name} = ${formatValue(value)}`,
    ),
    ...Object.entries(thresholds).map(([name, value]) => `${name} = ${value}`),
  ];
  const sources = [
    ...groupBy(report.origins, ({ side }) =>
      side === null ? 'Sources' : side === 'baseline' ? 'Baseline' : 'Candidate',
    ),
  ];
  const rows: [string, Phrase | null | undefined | false][] = [
    ['Judged', say`${moment(createdAt)}, by Jumpbench ${product(appVersion)}`],
    ...sources.map(([name, origins]): [string, Phrase] => [name, listed(origins.map(originName), 60)]),
    ['Settings', chosen.length > 0 && joined(chosen.map(term), ', ')],
    ['Figures from', period?.fromMs ? moment(period.fromMs) : null],
    ['Figures until', period?.untilMs ? moment(period.untilMs) : null],
    ['Hours', period?.hours && [`${period.hours.join(':00 to ')}:00`]],
    ['Days', period?.weekdaysOnly && ['Monday to Friday']],
  ];
  return {
    type: 'table',
    title: ['Provenance'],
    columns: headings('What', 'Value'),
    rows: rows.flatMap(([name, value]) => (value ? [[[name], value]] : [])),
  };
}

function method({ comparison }: Report): string[] {
  const checks =
    'Probes and files give facts, which fixed rules then judge. "Could not check" means that the evidence did not say, and does not mean healthy.';
  if (!comparison) return [checks];
  return [
    checks,
    `A ratio is the candidate over the baseline, with a 95% interval. With two or more hosts a side, each host counts once (Welch’s test on logarithms); otherwise the repeats do, and the result holds for these hosts only. A clear difference is at least ${comparison.minimumEffectPercent}%, and holds after Holm’s correction for the number of timings compared.`,
  ];
}

/** The remedies' words are the app's own, and the snapshot gives only ids and values. */
export function outlineOf(snapshot: Snapshot, known: Remedy[]): Outline {
  const { report } = snapshot;
  const calls = groupBy(
    report.findings.toSorted(byUrgency).flatMap(({ remedy }) => remedy ?? []),
    ({ id }) => id,
  );
  const plain = (title: string, views: (View | null)[]): Chapter => ({
    title,
    summary: null,
    points: [],
    views: views.filter((view) => view !== null),
  });
  const worst = ({ points: [a] }: Chapter, { points: [b] }: Chapter): number => (a && b ? byUrgency(a, b) : 0);
  const chapters = [
    ...comparisonChapters(report),
    plain('Problems', [report.comparison ? null : fleetRanking(report)]),
    ...report.sections.map((section) => sectionChapter(report, section)).sort(worst),
    plain('Limits of the evidence', [noticeTable(report)]),
    plain('Readings', readingViews(report)),
  ];
  return {
    title: snapshot.title || null,
    verdict: report.verdict,
    headline: report.headline,
    labels: [
      sampleNotice(report),
      snapshot.isRedacted && 'Redacted: names are pseudonyms, and the sender has their key.',
    ].filter((label) => typeof label === 'string'),
    notes: snapshot.notes,
    chapters: chapters
      .map((one) => ({ ...one, views: one.views.filter((view) => !isEmpty(view)) }))
      .filter(({ points, views }) => points.length + views.length > 0),
    remedies: [...calls].flatMap(([id, group]) => {
      const remedy = known.find((one) => one.id === id);
      const commands = [...new Set(group.flatMap((call) => (remedy && remedyCommand(remedy, call)) ?? []))];
      return remedy ? [{ title: remedy.title, steps: remedySteps(remedy), commands }] : [];
    }),
    provenance: provenance(snapshot),
    method: method(report),
  };
}
