// Sets what the broker says of an unregistered machine beside what the machine says of itself.

import { groupBy } from '../../core/collections';
import { isSameHost } from '../../core/evidence/host-address';
import { isProblem } from '../../core/judging/check';
import type { Finding } from '../../core/report/finding';
import { byUrgency, isGap } from '../../core/report/finding';
import { count, say } from '../../core/report/phrase';
import type { Report } from '../../core/report/report';
import type { Phrase } from '../../core/report/value';
import type { TableView } from '../../core/report/view';
import { headings } from '../../core/report/view';
import registration from '../../diagnostics/registration/diagnostic';
import { stateId } from '../../diagnostics/registration/vda-judgement';
import { unregisteredId } from '../../diagnostics/site/machines';
import { addressOf } from './roster';

function ownAccount(findings: Finding[], { errors }: Report): Phrase {
  const problems = findings.filter(isProblem).sort(byUrgency);
  const worst = problems.find(({ id }) => id === stateId) ?? problems[0];
  if (worst) return say`${worst.title}.`;
  const error = errors.find(({ origin }) => origin === findings[0]?.origin);
  if (error) return say`It could not be asked. ${error.message}`;
  const gap =
    findings.find(isGap) ?? findings.find(({ id, outcome }) => id === stateId && outcome === 'not-applicable');
  return gap ? say`${gap.title}.` : ['None of its own checks fails.'];
}

export function withBothSides(report: Report): Report {
  const asked = [
    ...groupBy(
      report.findings.filter(({ diagnostic }) => diagnostic === registration.id),
      ({ origin }) => origin ?? '',
    ),
  ];
  const failing = report.findings.filter((one) => one.id === unregisteredId && isProblem(one));
  const pairs = failing.flatMap((one) => {
    const own = asked.find(([origin]) => isSameHost(origin, addressOf(one.subject?.value ?? '')))?.[1];
    return own ? [[one, own] as const] : [];
  });
  const accounts = new Map(pairs.map(([one, own]) => [one, ownAccount(own, report)]));
  const causes = new Set(pairs.flatMap(([, own]) => own.filter(isProblem)));
  const [first] = failing;
  if (!first || accounts.size === 0) return report;
  const view: TableView = {
    type: 'table',
    title: ['Unregistered machines, from both sides'],
    columns: headings('Machine', 'The broker says', 'The VDA says'),
    rows: [...accounts].map(([{ subject, reason }, account]) => [subject ? [subject] : [], reason ?? [], account]),
    ...(accounts.size < failing.length && {
      note: say`${count(accounts.size)} of the ${count(failing.length)} were asked.`,
    }),
  };
  return {
    ...report,
    findings: report.findings.map((one): Finding => {
      const account = accounts.get(one);
      if (account) return { ...one, reason: say`${one.reason ?? []} On the VDA: ${account}` };
      return causes.has(one) ? { ...one, standing: 'cause' } : one;
    }),
    views: [{ diagnostic: first.diagnostic, origin: first.origin, view }, ...report.views],
  };
}
