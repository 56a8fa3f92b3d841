import { groupBy } from '../../core/collections';
import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, host, identifier, listed, path, percent, say } from '../../core/report/phrase';
import type { TableView } from '../../core/report/view';
import { headings } from '../../core/report/view';
import type { PvsDisk, PvsFarm, PvsTarget } from '../../sources/pvs-targets/source';
import { remedies } from './remedies';
import { currentVersion, isForUsers } from './versions';

/** The two figures are NaN where the status does not give them. */
export type Target = PvsTarget & { retries: number; cachePercent: number; disk: PvsDisk | undefined };

export function targetsOf({ targets, disks }: PvsFarm): Target[] {
  const byId = new Map(disks.map((disk) => [disk.id, disk]));
  return targets.map((target) => {
    const [, retries, cache] = /^(\d+)(?:,\s*(\d+))?/.exec(target.status) ?? [];
    return { ...target, retries: Number(retries), cachePercent: Number(cache), disk: byId.get(target.diskId) };
  });
}

export function retryFindings(targets: Target[], farm: PvsFarm, mostRetries: number): FindingDraft[] {
  const problems = targets
    .filter(({ retries }) => retries > mostRetries)
    .map(({ name, retries }) =>
      check('pvs-retries', 'Retries', host(name)).problem(
        retries > 10 * mostRetries ? 'critical' : 'warning',
        remedies.retries,
        {
          brief: [count(retries)],
          title: say`${host(name)} has had ${count(retries)} PVS retries since it started`,
        },
      ),
    );
  if (problems.length > 0) return problems;
  const overall = check('pvs-retries', 'Retries');
  const basis = { count: targets.filter(({ retries }) => retries >= 0).length, total: targets.length, noun: 'target' };
  return [
    unlessUnread(
      unreadOf(farm, 'The targets'),
      targets.length > 0
        ? overall.ok(basis, 'Few', say`No target has had more than ${count(mostRetries)} retries`)
        : overall.notApplicable('No targets', 'No target is running'),
    ),
  ];
}

const onlyInRam = 3;

/** With an overflow on disk, a RAM cache that is full is normal. */
export const cacheFindings = (targets: Target[]): FindingDraft[] =>
  targets
    .filter(({ disk, cachePercent }) => disk?.cacheType === onlyInRam && cachePercent >= 85)
    .map(({ name, cachePercent }) =>
      check('pvs-cache', 'Cache', host(name)).problem('critical', remedies.cache, {
        brief: [percent(cachePercent)],
        title: say`${host(name)} has used ${percent(cachePercent)} of its PVS cache, which is only in RAM`,
      }),
    );

export function oldVersionNotes(targets: Target[]): FindingDraft[] {
  return [...groupBy(targets.filter(isForUsers), ({ disk }) => disk)].flatMap(([disk, own]) => {
    const current = disk && currentVersion(disk);
    const old = own.filter(({ version }) => version !== current);
    return disk && current !== undefined && old.length > 0
      ? check('pvs-old-version', 'vDisk versions', path(disk.name)).note(
          counted(old.length, 'target'),
          say`Not yet on version ${identifier(current)} of ${path(disk.name)}, until their next restart: ${listed(
            old.map(({ name }) => host(name)),
            5,
          )}`,
        )
      : [];
  });
}

export const targetTable = (targets: Target[]): TableView => ({
  type: 'table',
  title: ['Running targets'],
  columns: headings('Target', 'vDisk', 'Version', 'Retries', 'RAM cache used'),
  rows: targets
    .toSorted((a, b) => (b.retries || 0) - (a.retries || 0))
    .map(({ name, disk, version, retries, cachePercent }) => [
      [host(name)],
      disk ? [path(disk.name)] : [],
      [identifier(version)],
      retries >= 0 ? [count(retries)] : [],
      cachePercent >= 0 ? [percent(cachePercent)] : [],
    ]),
});
