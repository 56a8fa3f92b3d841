import { groupBy } from '../../core/collections';
import { UsageError } from '../../core/errors';
import type { HostEvidence } from '../../core/evidence/evidence';
import { isSameHost, shortName } from '../../core/evidence/host-address';
import type { Roster } from '../../core/evidence/roster';
import { unreadOf, whyUnread } from '../../core/evidence/unread';
import { formatPhrase } from '../../core/report/format';
import type { Snapshot } from '../../core/snapshot/snapshot';
import type { Provider } from '../../core/sources/source';
import { conditionWords, fullLoad, judgedMachines } from '../../diagnostics/site/condition';
import { unregisteredId } from '../../diagnostics/site/machines';
import pvsTargets from '../../sources/pvs-targets/source';
import type { Machine } from '../../sources/site/facts';
import { isOff } from '../../sources/site/facts';
import site from '../../sources/site/source';

/** Evidence that has just been collected has been held to its schema. */
export const factsFrom = <Facts>({ id }: Provider<Facts>, gathered: HostEvidence[]): Facts[] =>
  gathered.flatMap(({ evidence }) => evidence.flatMap((one) => (one.sourceId === id ? (one.batches as Facts[]) : [])));

/** A machine that is not in DNS has only its account's name. */
export const addressOf = (name: string): string => name.replace(/^.*\\/, '');

/** What a site calls a host must not pass for another kind of address, or for this machine. */
export const isPlainName = (name: string): boolean =>
  /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(name) && !isSameHost(name, 'local');

function vDisksIn(gathered: HostEvidence[]): Map<string, string> {
  const pairs = factsFrom(pvsTargets, gathered).flatMap(({ targets, disks }) => {
    const names = new Map(disks.map(({ id, name }) => [id, name]));
    return targets.flatMap(({ name, diskId, version }) =>
      names.has(diskId) ? [[shortName(name), `${names.get(diskId)} version ${version}`] as const] : [],
    );
  });
  return new Map(pairs);
}

/** A part of the list would pass for the whole, so this throws unless all of it was read. */
export function rosterOf({ gathered, report, createdAt }: Snapshot): Roster {
  const [facts] = factsFrom(site, gathered);
  // Whatever runs next would try that password a second time.
  const refusal = report.errors.find(({ cause }) => cause === 'credentials');
  if (refusal) throw new UsageError(formatPhrase([...refusal.message, ' ', ...(refusal.nextStep ?? [])]));
  const why = facts
    ? whyUnread(unreadOf(facts, 'The machines'))
    : [...(report.errors[0]?.message ?? []), ' ', ...(report.errors[0]?.nextStep ?? [])];
  if (!facts?.machines || why.length > 0)
    throw new UsageError(`The machines of ${gathered[0]?.origin.name} could not be listed. ${formatPhrase(why)}`);

  const machines = judgedMachines(facts, fullLoad)
    .map((one) => ({ ...one, address: addressOf(one.name) }))
    .filter(({ address }) => isPlainName(address));
  const vDisks = vDisksIn(gathered);
  const updating = new Set(machines.filter(({ hasOldImage }) => hasOldImage).map(({ catalog }) => catalog));
  const groupsBy = (
    kind: Roster['groups'][number]['kind'],
    namesOf: (machine: Machine) => (string | null | undefined)[],
  ) =>
    [
      ...groupBy(
        machines.flatMap((one) => namesOf(one).flatMap((name) => (name ? { name, one } : []))),
        ({ name }) => name,
      ),
    ]
      .map(([name, own]) => ({ kind, name, members: own.map(({ one }) => one.address) }))
      .sort((a, b) => a.name.localeCompare(b.name));
  const unseen = report.findings.find(({ id, outcome }) => id === unregisteredId && outcome === 'unknown');
  return {
    name: facts.name,
    readAt: createdAt,
    account: facts.account,
    shortfall: unseen?.reason ? formatPhrase(unseen.reason) : null,
    machines: machines.map((one) => ({
      address: one.address,
      state: conditionWords[one.condition],
      isOff: isOff(one),
    })),
    groups: [
      ...groupsBy('Delivery group', ({ group }) => [group]),
      ...groupsBy('Catalog', ({ catalog }) => [catalog]),
      ...groupsBy('Tag', ({ tags }) => tags ?? []),
      ...groupsBy('Image', ({ name, catalog, hasOldImage, version }) => [
        catalog && updating.has(catalog) ? `${catalog} ${hasOldImage ? 'old' : 'new'} image` : null,
        vDisks.get(shortName(name)),
        version && `VDA ${version}`,
      ]),
    ],
  };
}
