import type { DuckDBConnection } from '@duckdb/node-api';
import { UsageError } from '../../core/errors';
import type { Column, TableKind } from '../../core/evidence/table';
import { rowsOf } from './duckdb';
import { filterSql } from './filters';
import { rememberedTable } from './remembered';
import type { OverviewRequest, PageRequest, RowSelection } from './requests';
import type { TableFile } from './table-files';
import { fillTables } from './table-files';
import { fileOf, schemaOf, shownNumber, withReader } from './table-reader';

export interface Overview {
  /** Of the rows that pass the filters and lie in the range. */
  rowCount: number;
  totalRowCount: number;
  /** The whole table's time is cut into bins, which count the rows that pass the filters. Null without times. */
  timeline: { startMs: number; binMs: number; counts: number[] } | null;
}

export type GridRow = Record<string, string | number | null>;

function columnOf({ columns }: TableKind, name: string): Column {
  const column = Object.hasOwn(columns, name) ? columns[name] : undefined;
  if (!column) throw new UsageError(`There is no column "${name}".`);
  return column;
}

interface Chosen {
  connection: DuckDBConnection;
  file: TableFile;
  schema: string;
  /** SQL: the rows that pass the filters, and the condition for those in the range. */
  filtered: string;
  inRange: string;
}

async function withChosen<Result>(
  { tables, position, filters, rangeMs }: RowSelection,
  read: (chosen: Chosen) => Promise<Result>,
): Promise<Result> {
  await fillTables(tables);
  const file = fileOf(tables[position] ?? { id: '', source: 'that file' });
  const schema = schemaOf(position);
  // Half a tick of slack, because a bound is often the sum of two rounded times.
  const inRange = rangeMs
    ? `offset_ms BETWEEN ${rangeMs[0] - 0.00005}::DOUBLE AND ${rangeMs[1] + 0.00005}::DOUBLE`
    : 'true';
  return withReader(tables, undefined, async (connection, database) => {
    const conditions = ['true'];
    for (const [name, text] of Object.entries(filters)) {
      const idsWhere = (condition: string): Promise<string> =>
        rememberedTable(database, connection, `SELECT id FROM ${schema}.${name}_text WHERE ${condition}`);
      conditions.push(await filterSql(name, columnOf(file.kind, name), text, idsWhere));
    }
    return read({
      connection,
      file,
      schema,
      filtered: `FROM ${schema}.events WHERE ${conditions.join(' AND ')}`,
      inRange,
    });
  });
}

interface Extent {
  count: number;
  first: number | null;
  last: number | null;
}

const extents = new WeakMap<TableFile, Extent>();

async function extentOf(connection: DuckDBConnection, schema: string, file: TableFile): Promise<Extent> {
  const sql = `SELECT count(*) AS count, min(offset_ms) AS first, max(offset_ms) AS last FROM ${schema}.events`;
  const extent = extents.get(file) ?? ((await rowsOf<Extent>(connection, sql))[0] as Extent);
  extents.set(file, extent);
  return extent;
}

export function overview(request: OverviewRequest): Promise<Overview> {
  return withChosen(request, async ({ connection, file, schema, filtered, inRange }) => {
    const whole = await extentOf(connection, schema, file);
    const startMs = whole.first ?? 0;
    const binMs = Math.max((whole.last ?? 0) - startMs, 1) / request.bins;
    const bins = await rowsOf<{ bin: number | null; count: number; chosen: number }>(
      connection,
      `SELECT floor((offset_ms - ${startMs}::DOUBLE) / ${binMs}::DOUBLE) AS bin, count(*) AS count,
        count(*) FILTER (${inRange}) AS chosen ${filtered} GROUP BY bin`,
    );
    const counts: number[] = new Array(request.bins).fill(0);
    for (const { bin, count } of bins) if (bin !== null) (counts[Math.min(bin, request.bins - 1)] as number) += count;
    return {
      rowCount: bins.reduce((total, { chosen }) => total + chosen, 0),
      totalRowCount: whole.count,
      timeline: whole.first === null ? null : { startMs, binMs, counts },
    };
  });
}

/** Finds the page's rows by their ids, and only then looks up their text. Only numbers can be sorted by. */
export function page(request: PageRequest): Promise<GridRow[]> {
  const { sort, limit, offset } = request;
  return withChosen(request, async ({ connection, file: { kind }, schema, filtered, inRange }) => {
    if (sort && columnOf(kind, sort.column).storage === 'text') throw new UsageError('Only numbers can be sorted by.');
    // Without an order, DuckDB keeps the table's own, and stops as soon as it has the page.
    const order = sort ? `ORDER BY "${sort.column}" ${sort.descending ? 'DESC' : 'ASC'} NULLS LAST, seq` : '';
    const columns = Object.entries(kind.columns);
    const cells = columns.map(
      ([name, column]) => `${column.storage === 'text' ? `"${name}"` : shownNumber(name, column)} AS "${name}"`,
    );

    const chosen = `${filtered} AND ${inRange} ${order} LIMIT ${limit} OFFSET ${offset}`;
    const rows = await rowsOf<GridRow>(connection, `SELECT ${cells.join(', ')} FROM (${chosen})`);
    if (rows.length === 0) return rows;
    const textColumns = columns.filter(([, { storage }]) => storage === 'text').map(([name]) => name);
    // Unlike IN, this test is made before the text is read, which is most of the work.
    const lookups = textColumns.map((name) => {
      const ids = [...new Set(rows.map((row) => Number(row[name])))];
      const wanted = `id BETWEEN ${Math.min(...ids)} AND ${Math.max(...ids)} AND list_contains('[${ids}]'::UINTEGER[], id)`;
      return `SELECT '${name} ' || id AS key, text FROM ${schema}.${name}_text WHERE ${wanted}`;
    });
    const found = await rowsOf<{ key: string; text: string }>(connection, lookups.join(' UNION ALL '));
    const texts = new Map(found.map(({ key, text }) => [key, text]));
    for (const row of rows) for (const name of textColumns) row[name] = texts.get(`${name} ${row[name]}`) ?? null;
    return rows;
  });
}
