import { isOpenProblem } from '../core/judging/review';
import { hasGaps } from '../core/judging/verdict';
import { type Finding, urgency } from '../core/report/finding';
import type { Report } from '../core/report/report';
import { findingKey, problemsByKey, renamedAs } from '../core/report-views/run-matching';

export const exitCodes = { ok: 0, unread: 1, usage: 2, problem: 3 } as const;

export const failLevels = ['incomplete', 'warning', 'critical'] as const;
export type FailLevel = (typeof failLevels)[number];

/** With `since`, only problems that it lacks, or that have grown worse, count. A gap is never excused by an earlier one. */
function fails(report: Report, level: FailLevel, since: Report | null): boolean {
  if (level === 'incomplete' && (report.verdict === 'incomplete' || hasGaps(report))) return true;
  const known = since && problemsByKey(renamedAs(report, since));
  function counts(problem: Finding): boolean {
    const was = known?.get(findingKey(problem));
    return (level !== 'critical' || problem.severity === 'critical') && (!was || urgency(problem) < urgency(was));
  }
  return report.findings.filter(isOpenProblem).some(counts);
}

export function exitCodeOf(report: Report, failOn: FailLevel | undefined, since: Report | null): number {
  if (failOn && fails(report, failOn, since)) return exitCodes.problem;
  return report.errors.length > 0 ? exitCodes.unread : exitCodes.ok;
}
