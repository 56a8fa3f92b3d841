import type { DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { UsageError } from '../../core/errors';
import { type Column, literal, type TableKind } from '../../core/evidence/table';
import { tableKinds } from '../registry';
import { interruptOn, openDatabase } from './duckdb';
import type { NamedTable } from './requests';
import { fillTables, openReaders, type TableFile, tableFiles } from './table-files';

/** Where an import's database is attached. */
export const schemaOf = (position: number): string => `import_${position + 1}`;

export function fileOf({ id, source }: NamedTable): TableFile {
  const file = tableFiles.get(id);
  if (!file) throw new UsageError(`The events of ${source} are no longer loaded. Open that file again.`);
  return file;
}

/** SQL for a stored number as people read it. */
export function shownNumber(name: string, { storage }: Column): string {
  if (storage === 'instant') return `make_timestamp("${name}"::BIGINT)`;
  if (storage !== 'clock') return storage === 'integer' ? `"${name}"::BIGINT` : `"${name}"`;
  const ticks = `round("${name}" * 10000)::BIGINT`;
  return `printf('%02d:%02d:%02d.%07d', ${ticks} // 36000000000, ${ticks} // 600000000 % 60, ${ticks} // 10000000 % 60, ${ticks} % 10000000)`;
}

/** SQL that gives an import's `events` their text. */
function withText(schema: string, { columns }: TableKind): string {
  const entries = Object.entries(columns);
  const shown = entries.map(
    ([name, column]) => `${column.storage === 'text' ? `"${name}_t".text` : shownNumber(name, column)} AS "${name}"`,
  );
  // Grouping tells the planner that ids are unique, so it leaves out the joins that a query does not need.
  const joins = entries
    .filter(([, { storage }]) => storage === 'text')
    .map(
      ([name]) =>
        `LEFT JOIN (SELECT id, any_value(text) AS text FROM ${schema}.${name}_text GROUP BY id) "${name}_t" ON "${name}_t".id = "${name}"`,
    );
  return `SELECT ${shown.join(', ')} FROM ${schema}.events ${joins.join(' ')}`;
}

function viewSql(kind: TableKind, tables: NamedTable[]): string {
  const source = (name: string): string => ('source' in kind.columns ? '' : `${literal(name)} AS source,`);
  const parts = tables.flatMap((table, i) =>
    fileOf(table).kind === kind ? [`SELECT ${source(table.source)} * FROM (${withText(schemaOf(i), kind)})`] : [],
  );
  const types = { text: 'VARCHAR', clock: 'VARCHAR', instant: 'TIMESTAMP', integer: 'BIGINT', real: 'DOUBLE' };
  const nulls = Object.entries(kind.columns).map(([name, { storage }]) => `NULL::${types[storage]} AS "${name}"`);
  return `CREATE VIEW ${kind.name} AS ${parts.join(' UNION ALL ') || `SELECT ${source('')} ${nulls.join(', ')} LIMIT 0`}`;
}

/** A database apart from the importers', which can read these tables and reach nothing else, for good. */
async function openSealed(tables: NamedTable[]): Promise<DuckDBInstance> {
  const statements = [
    ...tables.map((table, i) => `ATTACH ${literal(fileOf(table).path)} AS ${schemaOf(i)} (READ_ONLY)`),
    ...tableKinds.map((kind) => viewSql(kind, tables)),
    "SET temp_directory = ''",
    'SET enable_external_access = false',
    'SET lock_configuration = true',
  ];
  const database = await openDatabase(':memory:', { memory_limit: '2GB' });
  const connection = await database.connect();
  await connection.run(statements.join(';\n')).finally(() => connection.closeSync());
  return database;
}

let current: { key: string; database: Promise<DuckDBInstance>; close(): void } | null = null;

function sealedFor(tables: NamedTable[]): Promise<DuckDBInstance> {
  const key = JSON.stringify(tables);
  if (current?.key === key) return current.database;
  current?.close();
  tables.forEach(fileOf);
  let opened: DuckDBInstance | undefined;
  const database = openSealed(tables).then((ready) => {
    opened = ready;
    return ready;
  });
  function close(): void {
    openReaders.delete(close);
    current = null;
    opened?.closeSync();
  }
  openReaders.add(close);
  current = { key, database, close };
  return database;
}

export async function withReader<Result>(
  tables: NamedTable[],
  signal: AbortSignal | undefined,
  read: (connection: DuckDBConnection, database: DuckDBInstance) => Promise<Result>,
): Promise<Result> {
  await fillTables(tables);
  const database = await sealedFor(tables);
  const connection = await database.connect();
  const stopListening = interruptOn(signal, connection);
  try {
    return await read(connection, database);
  } finally {
    stopListening();
    connection.closeSync();
  }
}
