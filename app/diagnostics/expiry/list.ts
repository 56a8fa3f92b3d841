// All that has an end date, as one list.

import { dayMs, daysBetween, hourMs } from '../../core/evidence/period';
import type { FactsOf } from '../../core/judging/diagnostic';
import { address, count, host, joined, listed, path, say, time } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { TableView } from '../../core/report/view';
import { headings } from '../../core/report/view';
import type { Certificates } from '../../sources/certificates/source';
import certificates from '../../sources/certificates/source';
import type { RdsLicensing } from '../../sources/rds-licensing/source';
import rdsLicensing from '../../sources/rds-licensing/source';
import type { Site } from '../../sources/site/facts';
import site from '../../sources/site/source';
import { datedIn } from './certificates';

interface Ending {
  what: string;
  where: Phrase;
  now: string | null;
  endsAt: string | null | undefined;
  details?: Phrase;
}

const after = (now: string | null, ms: number): string | null => new Date(Date.parse(now ?? '') + ms).toJSON();

const ofCertificates = (facts: Certificates): Ending[] =>
  datedIn(facts).map(({ address: where, first, names, chain }) => ({
    what: 'Certificate',
    where: [address(where)],
    now: facts.now,
    endsAt: first.endsAt,
    details: say`${names.length > 0 ? say`For ${listed(names.map(path))}. ` : []}Chain: ${joined(
      chain.map(({ subject }) => path(subject)),
      ', issued by ',
    )}`,
  }));

const ofRds = ({ now, sessionHost: own }: RdsLicensing): Ending[] =>
  own && own.graceDays !== null && own.servers.length === 0
    ? [{ what: 'RDS grace period', where: [host(own.name)], now, endsAt: after(now, dayMs * own.graceDays) }]
    : [];

function ofSite({ name, earliest: now, licence, controllers }: Site): Ending[] {
  const where = name ? [path(name)] : [];
  const graceEnd = licence?.isInGrace && licence.graceHoursLeft ? after(now, hourMs * licence.graceHoursLeft) : null;
  return [
    { what: 'Citrix licence', where, now, endsAt: licence?.endsAt },
    { what: 'Citrix grace period', where, now, endsAt: graceEnd },
    ...(controllers ?? []).map((one) => ({
      what: 'Citrix licence activation',
      where: [host(one.name)],
      now,
      endsAt: one.activation === 'Activated' ? one.activationEndsAt : null,
    })),
  ];
}

export const expiryList = (origins: FactsOf[]): TableView => ({
  type: 'table',
  title: ['What expires'],
  columns: headings('Where', 'What', 'Days left', 'Ends', 'Details'),
  rows: origins
    .flatMap((factsOf) => [
      ...factsOf(certificates).flatMap(ofCertificates),
      ...factsOf(rdsLicensing).flatMap(ofRds),
      ...factsOf(site).flatMap(ofSite),
    ])
    .map((one) => ({ ...one, days: daysBetween(one.now, one.endsAt) }))
    .filter(({ days }) => !Number.isNaN(days))
    .sort((a, b) => a.days - b.days)
    .map(({ where, what, days, endsAt, details = [] }) => [
      where,
      [what],
      [count(days)],
      [time(new Date(endsAt ?? '').toISOString().slice(0, 10))],
      details,
    ]),
});
