// Where the morning check goes: first to the site, and then wherever what it has read so far leads.

import { z } from 'zod';
import { groupBy } from '../../core/collections';
import { isSameHost, isUrl } from '../../core/evidence/host-address';
import { isOpenProblem } from '../../core/judging/review';
import type { Snapshot } from '../../core/snapshot/snapshot';
import type { Collector } from '../../core/sources/collector';
import { fullLoad, judgedMachines } from '../../diagnostics/site/condition';
import { unregisteredId } from '../../diagnostics/site/machines';
import certificates from '../../sources/certificates/source';
import pvsTargets from '../../sources/pvs-targets/source';
import rdsLicensing from '../../sources/rds-licensing/source';
import type { Machine, Site } from '../../sources/site/facts';
import site from '../../sources/site/source';
import vda from '../../sources/vda/source';
import { addressOf, factsFrom, isPlainName } from './roster';

const wordsOf = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);
const followUps = [vda, certificates, rdsLicensing, pvsTargets].map(({ id }) => id);

/** Those of the probe `site`, and the check's own. */
export const morningParameters = site.parameters.extend({
  pvs: z
    .string()
    .refine(
      (text) => wordsOf(text).every((name) => name === 'local' || isPlainName(name)),
      'Give the names of PVS servers',
    )
    .default('')
    .describe('A PVS server of each farm, if the catalogs do not name it'),
  addresses: z
    .string()
    .refine(
      (text) => wordsOf(text).every((url) => /^https:/i.test(url) && URL.canParse(url)),
      'Each must start with https://',
    )
    .default('')
    .describe('More https:// addresses whose certificates are to be checked'),
  skip: z
    .string()
    .refine((text) => wordsOf(text).every(isPlainName), 'Give probes or hosts')
    .default('')
    .describe(`Hosts to leave out, or any of ${followUps.join(', ')}`),
});

export interface Visits {
  collector: Collector;
  hosts: string[];
}

export const firstVisit = (address: string): Visits => ({ collector: site, hosts: [address] });

/** When hundreds fail at once they share a cause, and a few of each kind show it. */
const mostMachines = 20;

const isWindows = ({ os }: Machine): boolean => os === null || /windows/i.test(os);

/** One of each kind, then a second of each, and so on. */
const fewOfEach = (machines: Machine[], kindOf: (machine: Machine) => unknown, most: number): string[] =>
  [
    ...groupBy(
      machines.filter(isWindows).toSorted((a, b) => a.name.localeCompare(b.name)),
      kindOf,
    ).values(),
  ]
    .flatMap((alike) => alike.slice(0, most).map(({ name }, place) => ({ name, place })))
    .sort((a, b) => a.place - b.place)
    .slice(0, mostMachines)
    .map(({ name }) => addressOf(name));

function failingMachines({ machines }: Site, { report }: Snapshot): string[] {
  const failing = new Set(
    report.findings
      .filter((one) => one.id === unregisteredId && isOpenProblem(one))
      .map(({ subject }) => subject?.value),
  );
  const own = (machines ?? []).filter(({ name }) => failing.has(name));
  return fewOfEach(own, (one) => `${one.catalog} ${one.deregistrationReason}`, mostMachines);
}

/** The machines of a catalog share an image, and so their licensing. */
function sessionHosts(facts: Site): string[] {
  const running = judgedMachines(facts, fullLoad).filter(
    (one) => one.condition === 'ready' && one.sessionSupport === 'MultiSession',
  );
  return fewOfEach(running, ({ catalog }) => catalog, 1);
}

const pvsServers = ({ catalogs }: Site, given: string): string[] =>
  given ? wordsOf(given) : (catalogs ?? []).flatMap(({ pvsServer }) => pvsServer || []).filter(isPlainName);

/** Under DaaS, the controllers and Workspace are Citrix's to look after. */
function webServers({ controllers, sessions }: Site, isCloud: boolean): string[] {
  const storefronts = new Set((sessions ?? []).flatMap(({ launchedBy }) => launchedBy || []));
  const active = (controllers ?? []).filter(({ state }) => state === 'Active').map(({ name }) => name);
  return isCloud ? [] : [...active, ...[...storefronts].sort().slice(0, mostMachines)].filter(isPlainName);
}

/** All the visits that the evidence so far calls for, also those that have been made. `isBrief` asks only for what the roster needs. */
export function visitsAfter(
  snapshot: Snapshot,
  address: string,
  given: Record<string, string>,
  isBrief: boolean,
): Visits[] {
  const { pvs, addresses, skip, customer } = morningParameters.parse(given);
  const [facts] = factsFrom(site, snapshot.gathered);
  if (!facts) return [];
  const urls = [
    ...(isUrl(address) && !customer ? [address] : []),
    ...wordsOf(addresses),
    ...factsFrom(certificates, snapshot.gathered).flatMap(({ inUse = [] }) => inUse),
  ].flatMap((url) => (/^https:/i.test(url) && URL.canParse(url) ? (url === address ? url : new URL(url).origin) : []));
  const all: Visits[] = [
    { collector: pvsTargets, hosts: pvsServers(facts, pvs) },
    { collector: vda, hosts: failingMachines(facts, snapshot) },
    { collector: certificates, hosts: [...webServers(facts, customer !== ''), ...urls] },
    { collector: rdsLicensing, hosts: sessionHosts(facts) },
  ];
  const skipped = wordsOf(skip);
  const isSkipped = (host: string): boolean =>
    skipped.some((one) => isSameHost(one, isUrl(host) ? new URL(host).hostname : host));
  return all
    .filter(({ collector }) => !skipped.includes(collector.id) && (!isBrief || collector === pvsTargets))
    .map(({ collector, hosts }) => ({ collector, hosts: hosts.filter((host) => !isSkipped(host)) }));
}
