import { z } from 'zod';
import { type NumericKind, type TextKind, valueSchema } from '../report/value';

export interface Column {
  title: string;
  kind: TextKind | NumericKind;
  /**
   * Text is stored as an id into the table `<column>_text (id, text)`, which is far faster to write and to filter. A
   * `clock` is stored as milliseconds since midnight, and reads as text. An `instant` is stored as microseconds since
   * 1970, and reads as a timestamp in UTC.
   */
  storage: 'text' | 'integer' | 'real' | 'clock' | 'instant';
  /** In the window's grid, in characters. */
  width: number;
  /** SQL for the rows whose text here may quote a script or a command. A snapshot leaves that text out. */
  unstoredWhere?: string;
}

/** A kind of bulk table. Each import stores its own as `events`, whose first columns are `seq` and `offset_ms`. */
export interface TableKind<Name extends string = string> {
  /** Its name in `jumpbench query`. */
  name: string;
  columns: Record<Name | 'seq' | 'offset_ms', Column>;
}

/** The ids of one text column. 0 stands for null. */
export interface Dictionary {
  /** Gives the next id, counting from 1, even to text that it has had before. */
  add(text: string): number;
}

/** Gives equal text the same id, and empty text 0. */
export function interned(dictionary: Dictionary, onNew: (text: string, id: number) => void = () => {}) {
  const ids = new Map([['', 0]]);
  return (text: string): number => {
    let id = ids.get(text);
    if (id === undefined) {
      id = dictionary.add(text);
      ids.set(text, id);
      onNew(text, id);
    }
    return id;
  };
}

export type Query = <Row>(sql: string) => Promise<Row[]>;

export interface TableWriter<Name extends string = string> {
  dictionary(column: Name): Dictionary;
  /** A number for each column, in order: an id for text, and NaN for a null number. */
  append(row: number[]): void;
  /** Ends the writing, and gives the means to read what was written. */
  finish(): Query;
}

/** The rows in which one of these columns has one of its numbers. NaN stands for null. */
export type RowChoice = Record<string, number[]>;

/** SQL for a text column's text. */
export const textOf = (column: string): string => `(SELECT text FROM ${column}_text WHERE id = "${column}")`;

export const literal = (text: string): string => `'${text.replaceAll('\0', '').replaceAll("'", "''")}'`;

/** SQL that holds where a text column's `text` meets a condition. */
export const whereText = (column: string, condition: string): string =>
  `"${column}" IN (SELECT id FROM ${column}_text WHERE ${condition})`;

/** Names an import's table. The rows stay in the engine that imported them, and go when it ends. */
export const tableRefSchema = z.object({ id: z.string(), name: z.string() });
export type TableRef = z.infer<typeof tableRefSchema>;

/** The rows behind a finding, a bar or a line of a table. */
export const jumpSchema = z.object({
  /** Null for the origin that the finding or view belongs to. */
  origin: z.string().nullable(),
  /** The value that each of these columns must have. A `term` in a column of another kind need only be part of it. */
  where: z.record(z.string(), valueSchema),
  rangeMs: z.tuple([z.number(), z.number()]).nullable(),
});
export type Jump = z.infer<typeof jumpSchema>;

/** Columns without a value are left open. */
export function jumpTo(where: Record<string, Jump['where'][string] | null>, rangeMs: Jump['rangeMs'] = null): Jump {
  const given = Object.entries(where).flatMap(([column, value]) => (value ? [[column, value]] : []));
  return { origin: null, where: Object.fromEntries(given), rangeMs };
}

/** The names of a table's columns in a query. */
export const columnNames = ({ columns }: TableKind): string[] => [...new Set(['source', ...Object.keys(columns)])];
