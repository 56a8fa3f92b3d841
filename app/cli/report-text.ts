import { groupBy, uniqueBy } from '../core/collections';
import { byUrgency, type Code, type Finding, notCheckedId, placeOf, statusOf } from '../core/report/finding';
import { followUpCommand, runOf } from '../core/report/follow-up';
import { host, listed } from '../core/report/phrase';
import { type Remedy, remedyCommand, remedySteps } from '../core/report/remedy';
import { type Report, sampleNotice } from '../core/report/report';
import type { TableView } from '../core/report/view';
import { asTable } from '../core/report-views/as-table';
import { costTable, otherDifferencesTable } from '../core/report-views/comparison-views';
import { fleetRanking } from '../core/report-views/fleet-ranking';
import { readingsOffPage, readingsTable } from '../core/report-views/reading-views';
import { oneLine } from '../core/sharing/inert';
import type { Snapshot } from '../core/snapshot/snapshot';
import { health } from '../engine/collecting/health';
import { columns, plain, section, styled } from './terminal';

/** Past this many hosts, a column for each is too wide for a terminal. */
const mostColumns = 4;
const mostRows = 12;

function tableLines({ columns: headings, rows }: TableView): string[] {
  if (rows.length === 0) return [];
  return columns([headings.map((heading) => styled('dim', plain(heading))), ...rows.map((row) => row.map(plain))]);
}

export function tableSection(table: TableView, suffix = '', most = 40): string[] {
  const more = table.rows.length - most;
  return section(plain(table.title) + suffix, [
    ...tableLines({ ...table, rows: table.rows.slice(0, most) }),
    ...(more > 0 ? [styled('dim', `  and ${more} more, in --json`)] : []),
    ...(table.note?.length && table.rows.length > 0 ? [styled('dim', `  ${plain(table.note)}`)] : []),
  ]);
}

/** The tables that are part of the answer: the comparison's, or else each page's, over all its origins if it can. */
function answerViews({ views, surveys, sections, comparison }: Report): Report['views'] {
  if (comparison) return views.filter(({ origin }) => origin === null);
  return sections.flatMap(({ page, diagnostic }) => {
    const whole = surveys.filter((one) => one.diagnostic === diagnostic).map((one) => ({ ...one, origin: null }));
    return whole.length > 0 ? whole : views.filter((one) => page && one.diagnostic === diagnostic);
  });
}

function answerTables(report: Report): string[] {
  const { origins } = report;
  return answerViews(report).flatMap(({ origin, view }) => {
    // Its sentences do not fit in columns, and the command `plan` prints it.
    const table = view.type === 'checklist' ? null : asTable(view);
    if (!table) return [];
    return tableSection(table, origin && origins.length > 1 ? ` (${oneLine(origin)})` : '', mostRows);
  });
}

function readingLines(report: Report): string[] {
  const { origins } = report;
  const readings = readingsOffPage(report).filter(({ role }) => role !== 'item');
  const read = origins.filter(({ name }) => readings.some(({ origin }) => origin === name));
  const batches = groupBy(read.entries(), ([i]) => Math.floor(i / mostColumns));
  return [...batches.values()].flatMap((batch, i) => {
    const shown = batch.map(([, origin]) => origin);
    const own = readings.filter(({ origin }) => shown.some(({ name }) => name === origin));
    return [...(i > 0 ? [''] : []), ...tableLines(readingsTable(own, shown))];
  });
}

const marks = {
  critical: styled('red', 'CRITICAL'),
  warning: styled('yellow', 'WARNING '),
  unknown: styled('dim', 'UNKNOWN '),
  ok: styled('green', 'OK      '),
  note: styled('dim', 'NOTE    '),
  'not-applicable': styled('dim', 'N/A     '),
};

const verdictStyles = { problems: 'red', incomplete: 'yellow', clear: 'green' } as const;

function codeLines(code: Code): string[] {
  const quoted = (text: Code['excerpt']): string[] =>
    text?.value.split('\n').map((line) => `  | ${oneLine(line)}`) ?? [];
  return [
    `In ${oneLine(placeOf(code))}`,
    ...quoted(code.excerpt),
    ...(code.corrected ? ['Corrected:'] : []),
    ...quoted(code.corrected),
  ];
}

/** Findings that say the same of several hosts, or give the same reason for several checks, are printed once. */
function findingLines(findings: Finding[]): string[] {
  const alike = groupBy(findings.toSorted(byUrgency), ({ outcome, brief, title, reason, code }) =>
    JSON.stringify([outcome === 'unknown' ? brief : title, reason, code]),
  );
  return [...alike.values()].flatMap((group) => {
    const [{ title, reason, nextStep, code, followUps = [] }] = group;
    const checks = uniqueBy(
      group.map(({ check }) => check),
      plain,
    );
    const hosts = [...new Set(group.flatMap(({ origin }) => origin ?? []))].map(host);
    const heading = checks.length > 1 ? `${plain(group[0].brief)}: ${plain(listed(checks, 20))}` : plain(title);
    const mark = marks[statusOf(group[0])];
    const details = [
      hosts.length > 0 && `On ${plain(listed(hosts, 10))}`,
      reason && plain(reason),
      ...(code ? codeLines(code) : []),
      nextStep && `Next: ${plain(nextStep)}`,
      ...followUps.map((one) => `${plain(one.title)}: ${oneLine(followUpCommand(runOf(one, group[0])))}`),
    ];
    return [`  ${mark}  ${heading}`, ...details.flatMap((detail) => (detail ? [`            ${detail}`] : []))];
  });
}

function remedyLines(findings: Finding[], remedies: Remedy[]): string[] {
  const calls = groupBy(
    findings.toSorted(byUrgency).flatMap(({ remedy }) => remedy ?? []),
    ({ id }) => id,
  );
  return [...calls].flatMap(([id, group]) => {
    const remedy = remedies.find((known) => known.id === id);
    if (!remedy) return [];
    const commands = new Set(group.flatMap((call) => remedyCommand(remedy, call) ?? []));
    return [
      `  ${remedy.title}`,
      ...remedySteps(remedy).map((step, i) => `    ${i + 1}. ${step}`),
      ...(commands.size > 0 ? ['    In scripts/remedies:'] : []),
      ...[...commands].map((command) => `      ${oneLine(command)}`),
    ];
  });
}

function sideLines({ origins }: Report): string[] {
  const names = (side: string): string =>
    plain(
      listed(
        origins.filter((origin) => origin.side === side).map(({ name }) => host(name)),
        10,
      ),
    );
  return [`Baseline:  ${names('baseline')}`, `Candidate: ${names('candidate')}`];
}

/** The answer, then the figures behind it, then what to do. A health check's many readings are left to the JSON. */
export function reportText(
  { report, notes = '', settings }: Pick<Snapshot, 'report'> & Partial<Snapshot>,
  remedies: Remedy[],
): string {
  const { comparison, findings } = report;
  const notice = sampleNotice(report);
  // What failed is told on standard error.
  const failed = new Set<string | null>(report.errors.map(({ origin }) => origin));
  const worthSaying = findings.filter(
    ({ id, outcome, origin }) => !(id === notCheckedId && failed.has(origin)) && (outcome !== 'ok' || origin === null),
  );
  return [
    ...(notice ? [styled('yellow', notice)] : []),
    styled('bold', plain(report.headline)),
    styled(verdictStyles[report.verdict], `Verdict: ${report.verdict}`),
    ...(comparison ? sideLines(report) : []),
    ...answerTables(report),
    ...(comparison
      ? [...tableSection(costTable(comparison)), ...tableSection(otherDifferencesTable(comparison))]
      : settings?.review || settings?.asked?.probes.includes(health.id)
        ? [fleetRanking(report) ?? []].flat().flatMap((ranking) => tableSection(ranking))
        : section('Readings', readingLines(report))),
    ...section('Findings', findingLines(worthSaying)),
    ...section('Remedies', remedyLines(findings, remedies)),
    ...section('Notes', notes ? notes.split(/\r?\n/).map((line) => `  ${oneLine(line)}`) : []),
  ].join('\n');
}

/** For standard error. */
export function noticeLines({ warnings, errors }: Report): string[] {
  return [
    ...warnings.map(
      ({ origin, message }) => `warning: ${origin === null ? '' : `${oneLine(origin)}: `}${plain(message)}`,
    ),
    ...errors.map(
      ({ origin, message, nextStep }) =>
        `error: ${oneLine(origin)}: ${plain(message)}${nextStep ? ` ${plain(nextStep)}` : ''}`,
    ),
  ];
}
