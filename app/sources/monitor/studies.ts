// What the slow logons, the failures, the drops and the high round trips each share, and since when.

import { groupBy } from '../../core/collections';
import { dayMs, hourMs } from '../../core/evidence/period';
import type { Coded } from '../../core/statistics/cases';
import { arrange } from '../../core/statistics/cases';
import { commonFactors } from '../../core/statistics/common-factors';
import type { Clock } from '../../formats/text/dates';
import { changeIn } from './change';
import type { Factor, SiteSummary, Split } from './facts';
import { outcomeSchema } from './facts';
import { questionsOf } from './questions';
import { kept, usualOf } from './usual';
import type { Visit } from './visit';

const hours = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, '0')}:00`);

const factorsOn = ({ toWallMs }: Clock): Record<Factor, (visit: Visit) => string | null> => ({
  machine: ({ machine }) => machine?.name ?? null,
  hypervisor: ({ machine }) => machine?.hypervisor ?? null,
  group: ({ machine }) => machine?.group ?? null,
  catalog: ({ machine }) => machine?.catalog ?? null,
  version: ({ machine }) => machine?.version ?? null,
  clientVersion: ({ clientVersion }) => clientVersion,
  gateway: ({ gateway }) => gateway,
  storefront: ({ storefront }) => storefront,
  hour: ({ atMs }) => hours[Math.floor(toWallMs(atMs) / hourMs) % 24] ?? null,
});

export const dayOf = ({ atMs }: Visit, { toWallMs }: Clock): number => dayMs * Math.floor(toWallMs(atMs) / dayMs);

/** The visits are in order of time. */
export function causesIn(visits: Visit[], clock: Clock): Pick<SiteSummary, 'userCount' | 'studies' | 'changes'> {
  const arranged = arrange(
    visits,
    ({ user, client }) => user ?? client,
    ({ machine }) => machine,
  );
  const factors = factorsOn(clock);
  const columns = Object.fromEntries(
    Object.entries(factors).map(([factor, levelOf]) => [factor, arranged.coded(levelOf)]),
  ) as Record<Factor, Coded<string>>;
  const questions = questionsOf(arranged, columns.group);
  const days = arranged.coded((visit) => dayOf(visit, clock));
  const logonsBy = (isInside: (visit: Visit) => boolean): Split => ({
    inside: usualOf(visits.filter(isInside)),
    outside: usualOf(visits.filter((one) => !isInside(one))),
  });

  const studies = outcomeSchema.options.map((outcome) => {
    const { measure } = questions[outcome];
    const suspects = commonFactors(questions[outcome], columns).map((one) => {
      const isInside = (visit: Visit): boolean => factors[one.factor](visit) === one.level;
      const worse = one.isBlamed ? visits.filter((visit) => isInside(visit) && measure(visit) >= one.inside) : [];
      const [example, [fullest = []]] = [
        worse.at(-1),
        [...groupBy(worse, (visit) => dayOf(visit, clock)).values()].sort((a, b) => b.length - a.length),
      ];
      const [first] = fullest;
      return {
        ...one,
        logons: one.isBlamed && outcome === 'logon' ? logonsBy(isInside) : null,
        example: example ? kept(example) : null,
        dayMs: first && fullest.length >= 0.75 * worse.length ? dayOf(first, clock) : null,
      };
    });
    return { outcome, suspects };
  });
  const changes = (['logon', 'failure'] as const).flatMap((outcome) => {
    const change = changeIn(questions[outcome], days);
    return change
      ? {
          ...change,
          outcome,
          logons: outcome === 'logon' ? logonsBy((visit) => dayOf(visit, clock) >= change.dayMs) : null,
        }
      : [];
  });
  return { userCount: arranged.userEnds.length, studies, changes };
}
