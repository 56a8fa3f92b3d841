import { create } from 'zustand';
import type { Jump } from '../../core/evidence/table';
import type { SharedTable } from '../../core/snapshot/snapshot';
import type { PageRequest } from '../../engine/api';
import { attempt, useApp } from './app-state';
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

const positionsOf = (tables: SharedTable[], origin: string | null): number[] =>
  tables.flatMap(({ origins }, position) => (origins.includes(origin ?? '') ? position : []));

/** Null stands for the comparison. */
export const hasEvents = (tables: SharedTable[], origin: string | null): boolean =>
  origin === null ? tables.length > 0 : positionsOf(tables, origin).length > 0;

/** A host has a table for each probe that read its logs. The events are in the first that has such rows. */
export async function narrowTo(jump: Jump, origin: string | null): Promise<void> {
  const { tables } = useExplore.getState();
  const choices = positionsOf(tables, jump.origin ?? origin).flatMap((position) => {
    const filters = filtersFor(position, jump);
    return filters ? { position, filters, rangeMs: jump.rangeMs, sort: null } : [];
  });
  let chosen = choices[0];
  for (const choice of choices.length > 1 ? choices.toReversed() : [])
    if ((await call('tablePage', { tables, ...choice, offset: 0, limit: 1 })).length > 0) chosen = choice;
  if (!chosen) throw new Error('Those events are no longer loaded. Open the file again, or run the check again.');
  useExplore.setState({ ...chosen, mode: 'events' });
}

/** How to show the events behind something of an origin's, if there is a way. */
export type Jumper = (origin: string | null) => ((jump: Jump) => void) | undefined;

/** For the result on show, which has a tab for them. */
export function useJumper(): Jumper {
  const tables = useExplore((state) => state.tables);
  async function explore(jump: Jump, origin: string | null): Promise<void> {
    await narrowTo(jump, origin);
    useApp.setState({ resultTab: 'explore' });
  }
  return (origin) => (hasEvents(tables, origin) ? (jump) => attempt(() => explore(jump, origin)) : undefined);
}
