import { rmSync } from 'node:fs';
import { FileError, messageOf } from '../../core/errors';
import type { Evidence } from '../../core/evidence/evidence';
import type { TableKind, TableRef, TableWriter } from '../../core/evidence/table';
import type { Source } from '../../core/sources/source';
import { scratchPath } from '../files/scratch';
import { neverAborted } from '../turns';
import { digestsOf } from './digests';
import type { CallImport } from './import-client';
import { importClient } from './import-client';
import { tableFiles } from './table-files';
import { createTableWriter } from './table-writer';

/** The rows of one reading or collecting. Its database is made when the first is written. It must be closed, whatever happens. */
export interface OpenTable {
  rows(): TableWriter;
  /** Waits while too many rows are yet to be stored. */
  caughtUp(): Promise<unknown>;
  /** Ends the writing. Gives an origin's evidence, with the table if that is kept, and then its digests. */
  complete(evidence: Evidence): Promise<Evidence[]>;
  close(): Promise<void>;
}

/** Words a full disk as such. */
function asFileError(error: unknown): never {
  if (!/(IO|Out of Memory) Error|No space left|not enough space/i.test(messageOf(error))) throw error;
  throw new FileError(`its events could not be stored in the data folder (${messageOf(error).split('\n')[0]})`);
}

function openDatabase(kind: TableKind, keep: boolean, signal: AbortSignal) {
  const table = { id: crypto.randomUUID(), name: kind.name };
  const path = `${scratchPath()}.duckdb`;
  const client = importClient(table.id);
  const call: CallImport = async (method, ...values) => {
    if (method === 'query') signal.throwIfAborted();
    return client(method, ...values).catch(asFileError);
  };
  const interrupt = (): void => void call('interrupt').catch(() => {});
  signal.addEventListener('abort', interrupt);
  const writer = createTableWriter(call, kind, call('open', { columns: kind.columns, path, keep }));

  return {
    writer,
    async save(): Promise<TableRef | null> {
      if (keep && !tableFiles.has(table.id)) {
        await writer.caughtUp(0);
        await call('save');
        tableFiles.set(table.id, { path, kind });
      }
      return keep ? table : null;
    },
    async close(): Promise<void> {
      signal.removeEventListener('abort', interrupt);
      // If this fails too, the first error is the one to tell.
      const closed = call('close').catch(() => {});
      if (keep) await closed;
      if (!tableFiles.has(table.id)) rmSync(path, { force: true });
    },
  };
}

/** After `signal`, its queries fail. */
export function openTable({ id, table: kind }: Source, keep: boolean, signal = neverAborted): OpenTable {
  let database: ReturnType<typeof openDatabase> | undefined;
  return {
    rows() {
      if (!kind) throw new Error(`The source ${id} has no table.`);
      database ??= openDatabase(kind, keep, signal);
      return database.writer;
    },
    caughtUp: async () => database?.writer.caughtUp(),
    async complete(evidence) {
      if (!database) return [evidence];
      const digested = await digestsOf(evidence, [evidence], database.writer.finish());
      return [{ ...evidence, table: await database.save() }, ...digested];
    },
    close: async () => database?.close(),
  };
}
