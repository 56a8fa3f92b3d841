import { rmSync } from 'node:fs';
import type { TableKind, TableRef } from '../../core/evidence/table';
import type { Source } from '../../core/sources/source';

export interface TableFile {
  path: string;
  kind: TableKind;
}

/** By id. A snapshot names its tables by id alone, so one from elsewhere can point at no file. */
export const tableFiles = new Map<string, TableFile>();

/** What holds the files open, which Windows must let go of before it can delete them. */
export const openReaders = new Set<() => void>();

/** How to fill each table that has been put off, by id. */
const deferred = new Map<string, () => Promise<void>>();

export function deferTable({ table }: Source, fill: () => Promise<TableRef>): TableRef {
  const id = crypto.randomUUID();
  let filling: Promise<void> | undefined;
  async function adopt(): Promise<void> {
    const filled = await fill().catch((error) => {
      // The files may be back by the next time.
      filling = undefined;
      throw error;
    });
    tableFiles.set(id, tableFiles.get(filled.id) as TableFile);
    tableFiles.delete(filled.id);
  }
  deferred.set(id, () => (filling ??= adopt()));
  return { id, name: String(table?.name) };
}

export const isAtHand = (id: string): boolean => tableFiles.has(id) || deferred.has(id);

export async function fillTables(tables: { id: string }[]): Promise<void> {
  for (const { id } of tables) await deferred.get(id)?.();
}

export function keepOnlyTables(ids: string[]): void {
  for (const id of deferred.keys()) if (!ids.includes(id)) deferred.delete(id);
  const unwanted = [...tableFiles].filter(([id]) => !ids.includes(id));
  if (unwanted.length === 0) return;
  for (const close of openReaders) close();
  for (const [id, { path }] of unwanted) {
    tableFiles.delete(id);
    try {
      rmSync(path, { force: true });
    } catch {
      // A query still has it open. It goes with the scratch folder.
    }
  }
}

process.prependListener('exit', () => keepOnlyTables([]));
