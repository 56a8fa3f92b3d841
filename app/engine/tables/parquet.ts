// A snapshot's bulk tables, as one Parquet file for the events and one for each column's texts.

import { readFile, rm, writeFile } from 'node:fs/promises';
import { type DuckDBConnection, DuckDBScalarFunction, VARCHAR } from '@duckdb/node-api';
import { FileError, messageOf } from '../../core/errors';
import type { HostEvidence } from '../../core/evidence/evidence';
import { literal, type TableKind } from '../../core/evidence/table';
import { removed } from '../../core/sharing/secrets';
import { attachedEntry } from '../../core/snapshot/archive';
import { type Snapshot, tablesOf } from '../../core/snapshot/snapshot';
import { lackingDigests } from '../../core/sources/digest';
import { largestFileBytes } from '../files/read-text';
import { scratchPath } from '../files/scratch';
import { digests, tableKinds } from '../registry';
import { cellWithNoSecret } from '../sharing/secrets';
import { digestsOf } from './digests';
import { openDatabase, rowsOf } from './duckdb';
import { fillTables, tableFiles } from './table-files';
import { fileOf } from './table-reader';

const partsOf = ({ columns }: TableKind): string[] => [
  'events',
  ...Object.entries(columns).flatMap(([name, { storage }]) => (storage === 'text' ? [`${name}_text`] : [])),
];
const entryName = (position: number, part: string): string => `tables/${position + 1}/${part}.parquet`;

async function withDatabase(
  path: string,
  mode: string,
  work: (connection: DuckDBConnection, file: string) => Promise<void>,
): Promise<void> {
  const file = scratchPath();
  const database = await openDatabase(':memory:', { memory_limit: '1GB', temp_directory: `${file}.tmp` });
  const connection = await database.connect();
  try {
    await connection.run(`ATTACH ${literal(path)} AS kept ${mode}; USE kept`);
    await work(connection, file);
  } finally {
    connection.closeSync();
    database.closeSync();
    await rm(file, { force: true });
  }
}

const noSecretFunction = (): DuckDBScalarFunction =>
  DuckDBScalarFunction.create({
    name: 'no_secret',
    parameterTypes: [VARCHAR],
    returnType: VARCHAR,
    mainFunction(_, input, output) {
      const texts = input.getColumnVector(0);
      for (let row = 0; row < input.rowCount; row++) output.setItem(row, cellWithNoSecret(String(texts.getItem(row))));
      output.flush();
    },
  });

function storedSql({ columns }: TableKind, part: string): string {
  if (part === 'events') return 'SELECT * FROM events';
  const column = part.replace(/_text$/, '');
  const unstored = `id IN (SELECT "${column}" FROM events WHERE ${columns[column]?.unstoredWhere ?? 'false'})`;
  return `SELECT id, CASE WHEN ${unstored} THEN ${literal(removed)} ELSE no_secret(text) END AS text FROM ${part}`;
}

export async function packTables(snapshot: Snapshot): Promise<Record<string, Uint8Array>> {
  const entries: Record<string, Uint8Array> = {};
  await fillTables(tablesOf(snapshot));
  let roomBytes = 0.9 * largestFileBytes;
  for (const [position, table] of tablesOf(snapshot).entries()) {
    const { path, kind } = fileOf(table);
    await withDatabase(path, '(READ_ONLY)', async (connection, file) => {
      connection.registerScalarFunction(noSecretFunction());
      for (const part of partsOf(kind)) {
        await connection.run(`COPY (${storedSql(kind, part)}) TO ${literal(file)} (FORMAT parquet, COMPRESSION zstd)`);
        const bytes = await readFile(file);
        entries[entryName(position, part)] = bytes;
        roomBytes -= bytes.length;
        if (roomBytes < 0)
          throw new FileError(
            'The events take more than the 256 MB that a snapshot can hold. Send the files themselves.',
          );
      }
    });
  }
  return entries;
}

/** The snapshot gives only rows. The names and the types of the columns are this version's own. False if it has none. */
export async function loadTables(archive: Uint8Array, snapshot: Snapshot): Promise<boolean> {
  if (!(await attachedEntry(archive, entryName(0, 'events')))) return false;
  for (const [position, { id, name }] of tablesOf(snapshot).entries()) {
    const kind = tableKinds.find((known) => known.name === name);
    if (!kind || tableFiles.has(id)) continue;
    const columns = Object.entries(kind.columns).map(
      ([column, { storage }]) =>
        `"${column}"::${storage === 'text' || storage === 'integer' ? 'UINTEGER' : 'DOUBLE'} AS "${column}"`,
    );
    const path = `${scratchPath()}.duckdb`;
    await withDatabase(path, '', async (connection, file) => {
      for (const part of partsOf(kind)) {
        await writeFile(file, (await attachedEntry(archive, entryName(position, part))) ?? '');
        const chosen = part === 'events' ? columns : 'id::UINTEGER AS id, text::VARCHAR AS text';
        await connection
          .run(`CREATE TABLE ${part} AS SELECT ${chosen} FROM read_parquet(${literal(file)})`)
          .catch((error) => {
            throw new FileError(`this snapshot's events cannot be read (${messageOf(error).split('\n')[0]})`);
          });
      }
    });
    tableFiles.set(id, { path, kind });
  }
  return true;
}

/** The snapshot with the digests that its version did not work out, wherever it has the rows for them. */
export async function withDigests(snapshot: Snapshot): Promise<Snapshot> {
  const gathered: HostEvidence[] = [];
  for (const one of snapshot.gathered) {
    const evidence = [...one.evidence];
    for (const own of one.evidence) {
      const file = own.table && tableFiles.get(own.table.id);
      if (!file || lackingDigests(digests, evidence).length === 0) continue;
      await withDatabase(file.path, '(READ_ONLY)', async (connection) => {
        const query = async <Row>(sql: string) => (await rowsOf(connection, sql)) as Row[];
        evidence.push(...(await digestsOf(own, evidence, query)));
      });
    }
    gathered.push({ ...one, evidence });
  }
  return { ...snapshot, gathered };
}
