import type { Side } from '../../../core/evidence/evidence';
import type { Selection } from '../../../core/wizards/wizard';
import type { HostEntry } from '../../../engine/api';
import { useApp } from '../../state/app-state';
import { groupsOf } from '../../state/hosts';

export type Sides = Record<Side, Selection>;

export const isEmpty = ({ hosts, paths }: Selection): boolean => hosts.length + paths.length === 0;

/** Leaves out hosts that have since been removed, which the picker could no longer show. */
export function stillKnown(selection: Selection, known: HostEntry[]): Selection {
  const ofSites = useApp.getState().stored.sites.flatMap((site) => [site, ...site.roster.machines]);
  const addresses = new Set(['local', ...[...known, ...ofSites].map(({ address }) => address)]);
  return { ...selection, hosts: selection.hosts.filter((host) => addresses.has(host)) };
}

/** The earlier choice or, with exactly two groups, those. A group that sounds like the reference goes first. */
export function startingSides(earlier: Sides | null | undefined, known: HostEntry[]): Sides {
  if (earlier)
    return { baseline: stillKnown(earlier.baseline, known), candidate: stillKnown(earlier.candidate, known) };
  const soundsLikeBaseline = (group: string): number =>
    Number(/unpatched|baseline|before|without|\bold\b/i.test(group));
  const groups = groupsOf(known).sort((a, b) => soundsLikeBaseline(b) - soundsLikeBaseline(a));
  const side = (index: number): Selection => {
    const members = groups.length === 2 ? known.filter(({ group }) => group === groups[index]) : [];
    return { hosts: members.map(({ address }) => address), paths: [] };
  };
  return { baseline: side(0), candidate: side(1) };
}

export function sidesProblem({ baseline, candidate }: Sides): string | null {
  return isEmpty(baseline) || isEmpty(candidate) ? 'Choose a host, group or snapshot for each side.' : null;
}
