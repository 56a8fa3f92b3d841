import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { count, listed, percent, say } from '../../core/report/phrase';
import { arrange } from '../../core/statistics/cases';
import { asEvents, commonFactors } from '../../core/statistics/common-factors';
import { factors, placeOf } from '../../digests/factors';
import type { Judged } from './condition';

/** What the unregistered machines share. It explains their problems, and is no further one. */
export function commonFactorNotes(machines: Judged[]): FindingDraft[] {
  if (!machines.some(({ condition }) => condition === 'unregistered')) return [];
  const running = machines.filter(
    ({ condition, registration }) => condition === 'unregistered' || registration === 'Registered',
  );
  const { coded, numbers, ...cases } = arrange(
    running,
    (machine) => machine,
    () => null,
  );
  const suspects = commonFactors(
    { ...cases, ...asEvents(numbers(({ condition }) => Number(condition === 'unregistered'))) },
    {
      hypervisor: coded(({ hypervisorHost }) => hypervisorHost),
      group: coded(({ group }) => group),
      catalog: coded(({ catalog }) => catalog),
      version: coded(({ version }) => version),
    },
  );
  return suspects
    .filter(({ isBlamed }) => isBlamed)
    .map((one) =>
      check('common-factor', 'Common factors', factors[one.factor].kind(one.level)).note(
        factors[one.factor].name,
        say`${count(Math.round(one.inside * one.count))} of the ${count(one.count)} running machines ${placeOf(one)} are unregistered, against ${percent(100 * one.outside)} elsewhere`,
        one.alike.length > 0 ? { reason: say`These are also all the machines ${listed(one.alike.map(placeOf))}.` } : {},
      ),
    );
}
