import { groupBy } from '../../core/collections';
import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { host, identifier, listed, path, say } from '../../core/report/phrase';
import type { PvsDisk, PvsFarm } from '../../sources/pvs-targets/source';
import { remedies } from './remedies';

const [production, override] = [0, 3];

export const isForUsers = ({ access }: { access: number }): boolean => access === production || access === override;

/** The version that a production target gets when it starts. */
export function currentVersion({ versions }: PvsDisk): number | undefined {
  const released = versions.filter((one) => isForUsers(one) && !one.isPending).sort((a, b) => b.version - a.version);
  return (released.find(({ access }) => access === override) ?? released[0])?.version;
}

/** By the inventory's state. 0 is a copy that is up to date, and 5 a server that did not answer. */
const faults: Record<number, string> = {
  1: 'the file is missing',
  2: 'the file is out of date',
  3: 'the properties are missing',
  4: 'the properties are out of date',
};

const id = 'pvs-replication';

/** A version in maintenance or test is often on one server only, and so is a vDisk that no target runs. */
function copiesInUse({ disks, targets }: PvsFarm) {
  const used = new Set(targets.map(({ diskId }) => diskId));
  return disks
    .filter((disk) => used.has(disk.id))
    .flatMap(({ name, versions, copies }) =>
      copies
        .filter((copy) => versions.some((one) => one.version === copy.version && isForUsers(one) && !one.isSpare))
        .map((copy) => ({ ...copy, disk: name })),
    );
}

export function replicationFindings(farm: PvsFarm): FindingDraft[] {
  const copies = copiesInUse(farm);
  const bad = copies.filter(({ state }) => state !== 0);
  const findings = [...groupBy(bad, ({ server }) => server)].map(([server, own]) => {
    const one = check(id, 'Replication', host(server));
    const lacking = own.filter(({ state }) => faults[state]);
    const each = lacking.map(
      ({ version, disk, state }) => say`version ${identifier(version)} of ${path(disk)} (${[String(faults[state])]})`,
    );
    return lacking.length > 0
      ? one.problem('warning', remedies.copy, {
          brief: 'Behind',
          title: say`${host(server)} lacks ${listed(each, 3)}`,
          reason: 'A target that runs that version cannot start from this server, or fail over to it.',
        })
      : one.unknown(
          say`The vDisks of ${host(server)} could not be checked`,
          'The farm cannot reach that server.',
          'Check that it is on, and that its PVS services run.',
        );
  });
  const overall = check(id, 'Replication');
  const whole = unlessUnread(
    unreadOf(farm, 'The targets', 'The vDisks', 'The versions', 'The replication state'),
    farm.targets.length > 0
      ? overall.ok({ count: copies.length, noun: 'file' }, 'In step', 'Every server has the versions that are in use')
      : overall.notApplicable('None in use', 'No vDisk is in use'),
  );
  return findings.length === 0 || whole.outcome === 'unknown' ? [...findings, whole] : findings;
}
