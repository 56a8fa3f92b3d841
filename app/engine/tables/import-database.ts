import { type Column, literal } from '../../core/evidence/table';
import { type Appender, createEvents, createTexts } from './appenders';
import { openDatabase, rowsOf } from './duckdb';

const settings = {
  // What does not fit goes to the disk, so memory stays level however large the import.
  memory_limit: '320MB',
  // It would have `textOf` hash a column's every text to look up a few, which ten million paths do not survive.
  disabled_optimizers: 'deliminator',
  // These take a third of an import's time, to shrink a file that lasts only as long as its result is shown.
  disabled_compression_methods: 'fsst,dict_fsst,dictionary,zstd,alp,alprd,rle',
};

export interface ImportSetup {
  columns: Record<string, Column>;
  path: string;
  /** Otherwise it has no file, and goes when it is closed. */
  keep: boolean;
}

export interface ImportDatabase {
  rows(batch: Float64Array): void;
  texts(column: string, batch: string[]): void;
  /** The first ends the writing. */
  query(sql: string): Promise<unknown[]>;
  save(): Promise<unknown>;
  interrupt(): void;
  close(): void;
}

/** The database of one import: `events`, and a table of texts for each text column. */
export async function createImportDatabase({ columns, path, keep }: ImportSetup): Promise<ImportDatabase> {
  const database = await openDatabase(':memory:', { ...settings, temp_directory: `${path}.tmp` });
  const connection = await database.connect();
  if (keep) await connection.run(`ATTACH ${literal(path)} AS kept (RECOVERY_MODE no_wal_writes); USE kept`);
  const events = await createEvents(connection, columns);
  const texts = new Map<string, Appender<string[]>>();
  for (const [name, { storage }] of Object.entries(columns)) {
    if (storage === 'text') texts.set(name, await createTexts(connection, name));
  }

  const open = [events, ...texts.values()];
  function query(sql: string): Promise<unknown[]> {
    for (const appender of open.splice(0)) appender.close();
    return rowsOf(connection, sql);
  }
  return {
    rows: events.append,
    texts: (column, batch) => texts.get(column)?.append(batch),
    query,
    interrupt: () => connection.interrupt(),
    save: () => query('CHECKPOINT'),
    close() {
      try {
        for (const appender of open.splice(0)) appender.close();
      } finally {
        connection.closeSync();
        database.closeSync();
      }
    },
  };
}
