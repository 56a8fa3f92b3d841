import { create } from 'zustand';
import type { Jump } from '../../core/evidence/table';
import type { SharedTable } from '../../core/snapshot/snapshot';
import type { PageRequest } from '../../engine/api';
import { attempt, notify, useApp } from './app-state';
import { call } from './engine';

export interface ExploreState extends Pick<PageRequest, 'position' | 'filters' | 'rangeMs' | 'sort'> {
  /** The result's tables that the engine still has. */
  tables: SharedTable[];
  mode: 'events' | 'sql';
  /** Null until the admin types. */
  sql: string | null;
}

export const unfiltered = { filters: {}, rangeMs: null, sort: null };

export const useExplore = create<ExploreState>(() => ({
  tables: [],
  position: 0,
  mode: 'events',
  sql: null,
  ...unfiltered,
}));

export const resetExplore = (): void => useExplore.setState({ tables: [], position: 0, mode: 'events', ...unfiltered });

function filtersFor(position: number, { where }: Jump): Record<string, string> | null {
  const name = useExplore.getState().tables[position]?.name;
  const columns = useApp.getState().catalogue.tables.find((table) => table.name === name)?.columns ?? {};
  const filters = Object.entries(where).map(([column, { kind, value }]) => {
    const isExact = typeof value === 'string' && (kind !== 'term' || columns[column]?.kind === 'term');
    return [column, `${isExact ? '=' : ''}${value}`];
  });
  return Object.keys(where).every((column) => column in columns) ? Object.fromEntries(filters) : null;
}

/** A host has a table for each probe that read its logs. The events are in the first that has such rows. */
async function explore(positions: number[], jump: Jump): Promise<void> {
  const { tables } = useExplore.getState();
  const choices = positions.flatMap((position) => {
    const filters = filtersFor(position, jump);
    return filters ? { position, filters, rangeMs: jump.rangeMs, sort: null } : [];
  });
  let chosen = choices[0];
  for (const choice of choices.length > 1 ? choices.toReversed() : [])
    if ((await call('tablePage', { tables, ...choice, offset: 0, limit: 1 })).length > 0) chosen = choice;
  if (!chosen) return notify('warning', 'Those events are not loaded. Open that file again.');
  useExplore.setState({ ...chosen, mode: 'events' });
  useApp.setState({ resultTab: 'explore' });
}

/** How to show the events behind something of this origin's, if they are loaded. Null stands for the comparison. */
export function useJump(origin: string | null): ((jump: Jump) => void) | undefined {
  const tables = useExplore((state) => state.tables);
  const positionsOf = (name: string | null): number[] =>
    tables.flatMap(({ origins }, position) => (origins.includes(name ?? '') ? position : []));
  if (origin === null ? tables.length === 0 : positionsOf(origin).length === 0) return undefined;
  return (jump) => attempt(() => explore(positionsOf(jump.origin ?? origin), jump));
}
