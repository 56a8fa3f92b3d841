// Where the morning check goes: first to the site, and then wherever what it has read so far leads.

import { z } from 'zod';
import { groupBy, uniqueBy } from '../../core/collections';
import type { Caveat } from '../../core/evidence/caveat';
import { aside } from '../../core/evidence/caveat';
import { isSameHost, isUrl } from '../../core/evidence/host-address';
import { isOpenProblem } from '../../core/judging/review';
import { host, listed, say, term } from '../../core/report/phrase';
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
      (text) => wordsOf(text).every((url) => /^https:\/\/[^@]+$/i.test(url) && URL.canParse(url)),
      'Each must start with https://, and hold no account',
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
const inTurns = (machines: Machine[], kindOf: (machine: Machine) => unknown): string[] =>
  [...groupBy(machines, kindOf).values()]
    .flatMap((alike) => alike.map(({ name }, place) => ({ name, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ name }) => addressOf(name));

const askable = (machines: Machine[]): Machine[] =>
  machines
    .filter((one) => isWindows(one) && isPlainName(addressOf(one.name)))
    .sort((a, b) => a.name.localeCompare(b.name));

function failingMachines({ machines }: Site, { report }: Snapshot): string[] {
  const failing = new Set(
    report.findings
      .filter((one) => one.id === unregisteredId && isOpenProblem(one))
      .map(({ subject }) => subject?.value),
  );
  const own = (machines ?? []).filter(({ name }) => failing.has(name));
  return inTurns(askable(own), (one) => `${one.catalog} ${one.deregistrationReason}`).slice(0, mostMachines);
}

/** The machines of a catalog share an image, and so their licensing. One that had a problem is asked again, so that it is known again. */
function sessionHosts(facts: Site, { settings }: Snapshot): string[] {
  const running = judgedMachines(facts, fullLoad).filter(
    (one) => one.condition === 'ready' && one.sessionSupport === 'MultiSession',
  );
  const asked = new Set(settings.review?.known?.map(({ origin }) => origin));
  const sorted = askable(running).sort((a, b) => Number(asked.has(b.name)) - Number(asked.has(a.name)));
  return uniqueBy(sorted, ({ catalog }) => catalog).map(({ name }) => addressOf(name));
}

const pvsServers = ({ catalogs }: Site, given: string): string[] =>
  given ? wordsOf(given) : (catalogs ?? []).flatMap(({ pvsServer }) => pvsServer || []).filter(isPlainName);

/** Under DaaS, the controllers and Workspace are Citrix's to look after. */
function webServers({ controllers, sessions }: Site, isCloud: boolean): string[] {
  const storefronts = new Set((sessions ?? []).flatMap(({ launchedBy }) => launchedBy || []));
  const active = (controllers ?? []).filter(({ state }) => state === 'Active').map(({ name }) => name);
  return isCloud ? [] : [...active, ...[...storefronts].sort()].filter(isPlainName);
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
    { collector: rdsLicensing, hosts: sessionHosts(facts, snapshot) },
  ];
  const skipped = wordsOf(skip);
  const isSkipped = (name: string): boolean =>
    skipped.some((one) => isSameHost(one, isUrl(name) ? new URL(name).hostname : name));
  return all
    .filter(({ collector }) => !skipped.includes(collector.id) && (!isBrief || collector === pvsTargets))
    .map(({ collector, hosts }) => ({ collector, hosts: hosts.filter((name) => !isSkipped(name)) }));
}

/** What the check leaves out, by the admin's choice or because it does not know where to go. */
export function omissionsOf(gathered: Snapshot['gathered'], given: Record<string, string>): Caveat[] {
  const { pvs, skip } = morningParameters.parse(given);
  const [[facts], skipped] = [factsFrom(site, gathered), wordsOf(skip)];
  const hasPvs = facts?.catalogs?.some(({ provisioning }) => provisioning === 'PVS');
  const isPvsUnknown = facts && hasPvs && pvsServers(facts, pvs).length === 0 && !skipped.includes(pvsTargets.id);
  const names = skipped.map((name) => (followUps.includes(name) ? term(name) : host(name)));
  return [
    ...(isPvsUnknown
      ? [['PVS was not checked, because no catalog names its server. Give the site a PVS server.']]
      : []),
    ...(names.length > 0 ? [aside(say`As this site is set up, the check leaves out ${listed(names, 10)}.`)] : []),
  ];
}
