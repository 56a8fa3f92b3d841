import type { Difference } from '../comparison/difference';
import type { Finding, RemedyCall } from '../report/finding';
import { runOf } from '../report/follow-up';
import { formatPhrase } from '../report/format';
import { type Remedy, remedyCommand, remedySteps } from '../report/remedy';
import { type Report, sampleNotice } from '../report/report';
import type { Phrase } from '../report/value';
import type { TableView } from '../report/view';
import { asTable } from './as-table';

const text = (phrase: Phrase | null): string | null => phrase && formatPhrase(phrase);
const sideValue = (value: Difference['baseline']): string | number | null =>
  Array.isArray(value) ? value.join(' / ') : value;

function remedyJson(call: RemedyCall, remedies: Remedy[]): object {
  const remedy = remedies.find(({ id }) => id === call.id);
  return {
    id: call.id,
    parameters: Object.fromEntries(Object.entries(call.parameters).map(([name, { value }]) => [name, value])),
    title: remedy?.title ?? null,
    steps: remedy ? remedySteps(remedy) : [],
    command: remedy ? remedyCommand(remedy, call) : null,
  };
}

function findingJson(finding: Finding, remedies: Remedy[]): object {
  const {
    id,
    origin,
    subject,
    outcome,
    severity,
    title,
    reason,
    nextStep,
    remedy,
    code,
    basis,
    followUps = [],
  } = finding;
  return {
    id,
    source: origin,
    subject: subject?.value ?? null,
    outcome,
    severity,
    informational: finding.isAside ?? false,
    standing: finding.standing ?? null,
    title: text(title),
    reason: text(reason),
    basis: text(basis ?? null),
    nextStep: text(nextStep),
    remedy: remedy && remedyJson(remedy, remedies),
    followUps: followUps.map((one) => ({ title: text(one.title), ...runOf(one, finding) })),
    file: code?.file.value ?? null,
    line: code?.line ?? null,
    excerpt: code?.excerpt?.value ?? null,
    corrected: code?.corrected?.value ?? null,
  };
}

/** A cell that is one value is given as it is, and not formatted. */
export function tableJson({ title, note, columns, rows }: TableView): object {
  const cell = (phrase: Phrase): string | number | null =>
    phrase.length === 1 && typeof phrase[0] === 'object' ? phrase[0].value : formatPhrase(phrase) || null;
  return {
    title: text(title),
    note: text(note ?? null),
    columns: columns.map(text),
    rows: rows.map((row) => row.map(cell)),
  };
}

export function noticesJson(report: Report): object {
  const notice = sampleNotice(report);
  return {
    warnings: [
      ...(notice ? [{ source: null, message: notice }] : []),
      ...report.warnings.map(({ origin, message }) => ({ source: origin, message: text(message) })),
    ],
    errors: report.errors.map(({ origin, cause, message, nextStep }) => ({
      source: origin,
      cause,
      message: text(nextStep ? [...message, ' ', ...nextStep] : message),
      nextStep: text(nextStep),
    })),
  };
}

/** The public JSON of docs/command-line.md. Scripts depend on it: a break needs an upgrade step in the changelog. */
export function reportJson(report: Report, remedies: Remedy[]): object {
  return {
    verdict: report.verdict,
    headline: text(report.headline),
    sources: report.origins.map(({ name, side, sample }) => ({ source: name, side, sample })),
    readings: report.readings.map(({ id, origin, label, scope, value, unit, rounds, isLowerBound = false }) => ({
      id,
      source: origin,
      label: label?.value ?? null,
      scope: text(scope),
      value,
      unit,
      atLeast: isLowerBound,
      samples: rounds?.flat() ?? null,
    })),
    findings: report.findings.map((finding) => findingJson(finding, remedies)),
    differences: (report.comparison?.differences ?? []).map(
      ({ id, label, baseline, candidate, unit, ratio, low, high, verdict, basis }) => ({
        id,
        label: label?.value ?? null,
        baseline: sideValue(baseline),
        candidate: sideValue(candidate),
        unit,
        ratio,
        low,
        high,
        verdict,
        basis,
      }),
    ),
    tables: [...report.surveys.map((survey) => ({ ...survey, origin: null })), ...report.views].flatMap(
      ({ diagnostic, origin, view }) => {
        const table = asTable(view);
        return table ? [{ diagnostic, source: origin, ...tableJson(table) }] : [];
      },
    ),
    ...noticesJson(report),
  };
}
