import { groupBy } from '../../core/collections';
import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { check } from '../../core/judging/check';
import type { FindingDraft } from '../../core/report/finding';
import { count, counted, joined, listed, path, product, say } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { Site } from '../../sources/site/facts';
import type { Judged } from './condition';
import { canTakeUser, conditions, conditionWords } from './condition';
import { remedies } from './remedies';

export interface Group {
  /** Empty for the machines that are in none, or whose export does not say. */
  name: string;
  /** The most urgent first. */
  machines: Judged[];
  /** It is switched off or in maintenance mode as a whole. */
  isClosed: boolean;
  /** Null where that is not known. */
  hasAutoscale: boolean | null;
  /** As the site counts them. */
  total: number | null;
}

export function groupsOf(machines: Judged[], { groups }: Site): Group[] {
  const rank = (machine: Judged | undefined): number => conditions.indexOf(machine?.condition ?? 'spare');
  const members = groupBy(machines, ({ group }) => group ?? '');
  const given = new Map((groups ?? []).map((group) => [group.name, group]));
  return [...new Set([...members.keys(), ...given.keys()])]
    .map((name) => ({
      name,
      machines: (members.get(name) ?? []).toSorted((a, b) => rank(a) - rank(b)),
      isClosed: given.get(name)?.isEnabled === false || given.get(name)?.inMaintenance === true,
      hasAutoscale: given.get(name)?.hasAutoscale ?? null,
      total: given.get(name)?.machineCount ?? null,
    }))
    .sort((a, b) => rank(a.machines[0]) - rank(b.machines[0]) || a.name.localeCompare(b.name));
}

/** "2 unregistered, 30 registered, 8 off". */
export const tallyOf = (machines: Judged[]): Phrase =>
  joined(
    conditions.flatMap((condition) => {
      const { length } = machines.filter((one) => one.condition === condition);
      return length > 0 ? [say`${count(length)} ${[conditionWords[condition]]}`] : [];
    }),
    ', ',
  );

/** Without Autoscale, nothing starts a multi-session machine that is off. */
export const openMachinesOf = ({ machines, isClosed, hasAutoscale }: Group): Judged[] =>
  machines.filter(
    (one) =>
      !isClosed &&
      canTakeUser(one) &&
      !(one.condition === 'off' && one.sessionSupport === 'MultiSession' && hasAutoscale === false),
  );

export const hasLoad = ({ loadIndex, sessionSupport }: Judged): boolean =>
  loadIndex !== null || sessionSupport === 'SingleSession';

const capacityId = 'group-no-capacity';

/** The broker starts a single-session machine on demand. */
const mayStayOff = ({ condition, sessionSupport }: Judged): boolean =>
  condition === 'off' && sessionSupport !== 'SingleSession';

function capacityOf(group: Group): FindingDraft[] {
  const { name, machines, isClosed, hasAutoscale, total } = group;
  const one = check(capacityId, 'Capacity', path(name));
  if (machines.length < 0.95 * (total ?? 0))
    return [
      one.unknown(
        say`${path(name)} could not be checked in full`,
        say`It has ${counted(total ?? 0, 'machine')}, of which ${count(machines.length)} were listed.`,
        'Run it again, as a Citrix administrator with the scope All.',
      ),
    ];
  if (isClosed)
    return [one.note('Closed', say`${path(name)} is disabled or in maintenance mode, and accepts no sessions`)];
  if (machines.length === 0) return [one.note('Empty', say`${path(name)} has no machine`)];
  const open = openMachinesOf(group);
  if (open.length > 0 && !hasAutoscale && open.every(mayStayOff))
    return [
      one.unknown(
        say`It is not known whether ${path(name)} can accept sessions`,
        'Every machine that could take a user is off, and the list does not say whether the broker will start one.',
        'Check in Studio that Autoscale is on for this delivery group.',
      ),
    ];
  if (open.length > 0 || machines.some(({ condition }) => condition === 'unknown')) return [];
  const inUse = machines.some(({ condition }) => condition === 'ready') ? ' The registered ones are all in use.' : '';
  return [
    one.problem('critical', remedies.capacity, {
      brief: 'None',
      title: say`${path(name)} cannot accept new sessions`,
      reason: say`Its machines: ${tallyOf(machines)}.${[inUse]}`,
    }),
  ];
}

function versionNote({ name, machines }: Group): FindingDraft[] {
  const versions = [...groupBy(machines, ({ version }) => version ?? '')].filter(([version]) => version);
  const each = versions.map(([version, { length }]) => say`${product(version)} on ${count(length)}`);
  return versions.length > 1
    ? [
        check('mixed-versions', 'VDA versions', path(name)).note(
          'Mixed',
          say`${path(name)} has several VDA versions: ${listed(each)}`,
        ),
      ]
    : [];
}

export function groupFindings(all: Group[], site: Site): FindingDraft[] {
  const overall = check(capacityId, 'Capacity');
  const groups = all.filter(({ name }) => name);
  const unread = unreadOf(site, 'The machines', 'The delivery groups');
  // A part of a group's machines says nothing of the group.
  const own = unread.length > 0 ? [] : groups.flatMap(capacityOf);
  const isVague = all.some(({ machines }) =>
    machines.some(
      ({ group, inMaintenance, condition }) => group === null || inMaintenance === null || condition === 'unknown',
    ),
  );
  const whole = isVague
    ? overall.unknown(
        'The delivery groups’ capacity could not be checked',
        'The list lacks a column that this needs.',
        'Export DesktopGroupName, InMaintenanceMode, RegistrationState and PowerState.',
      )
    : overall.ok(
        { count: groups.length, noun: 'delivery group' },
        'Enough',
        groups.every(({ machines }) => machines.length === 0 || machines.some(hasLoad))
          ? 'Every enabled delivery group can accept sessions'
          : 'Every enabled delivery group has a machine in service, though its load is not known',
      );
  return [
    ...own,
    ...(isVague || own.every(({ outcome }) => outcome === 'ok') ? [unlessUnread(unread, whole)] : []),
    ...groups.flatMap(versionNote),
  ];
}
