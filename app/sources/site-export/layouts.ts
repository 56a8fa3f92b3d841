// What Export-Csv and ConvertTo-Json make of the SDK's objects.

import { z } from 'zod';
import { FileError } from '../../core/errors';
import type { Caveat } from '../../core/evidence/caveat';
import { aside } from '../../core/evidence/caveat';
import { say } from '../../core/report/phrase';
import type { InputFile } from '../../core/sources/input-file';
import type { ReadOptions } from '../../core/sources/reader';
import { findTable, plainName } from '../../formats/csv/header';
import { readTable } from '../../formats/csv/rows';
import { cellAt } from '../../formats/csv/scanner';
import { openTimeColumn } from '../../formats/csv/time-column';
import type { Cell, Listing } from './rows';
import { listingWith, timeColumns } from './rows';

export interface Export {
  listing: Listing;
  /** The time is NaN where the row has none. */
  rows: { cell: Cell; utcMs: number }[];
  caveats: Caveat[];
}

const isJson = (head: string): boolean => /^\s*(\[\s*)?\{/.test(head);

function layoutOf(head: string): { listing: Listing; delimiter: string | null } | null {
  function withListing(columns: string[], delimiter: string | null): ReturnType<typeof layoutOf> {
    const listing = listingWith(columns);
    return listing && { listing, delimiter };
  }
  return isJson(head)
    ? withListing(head.slice(0, 20_000).match(/(?<=")\w+(?="\s*:)/g) ?? [], null)
    : findTable(head, ({ header, delimiter }) => withListing(header, delimiter));
}

export const isExport = ({ plainHead }: InputFile): boolean => layoutOf(plainHead) !== null;

/** An enum or a date that has come through a remote session is an object that holds its value. */
function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return 'Value' in value ? textOf(value.Value) : 'value' in value ? textOf(value.value) : '';
}

function objectsIn(file: InputFile): Record<string, unknown>[] {
  const text = file.plainText();
  try {
    return z.array(z.record(z.string(), z.unknown())).parse([JSON.parse(text)].flat());
  } catch {
    throw new FileError('it is not valid JSON, and may be cut off');
  }
}

function readJson(file: InputFile, listing: Listing): Export {
  const rows = objectsIn(file).map((row) => {
    const cell: Cell = (column) => (Object.hasOwn(row, column) ? textOf(row[column]) : null);
    const time = cell(timeColumns[listing]) ?? '';
    return { cell, utcMs: Number(/^\/Date\((\d+)/.exec(time)?.[1] ?? Date.parse(time)) };
  });
  return { listing, rows, caveats: [] };
}

export async function readExport(file: InputFile, options: ReadOptions): Promise<Export> {
  const layout = layoutOf(file.plainHead);
  if (!layout) throw new FileError('it is not an export of Get-BrokerMachine or Get-BrokerSession');
  const { listing, delimiter } = layout;
  if (delimiter === null) return readJson(file, listing);

  const table = readTable(file.plainText()).map(({ cells }) => cells);
  const headerAt = table.findIndex(listingWith);
  const header = table[headerAt] ?? [];
  const lines = table.slice(headerAt + 1).filter((cells) => cells[0] !== header[0] || cells[1] !== header[1]);
  const places = new Map<string, number>();
  function placeOf(column: string): number {
    if (!places.has(column)) places.set(column, header.map(plainName).indexOf(plainName(column)));
    return places.get(column) as number;
  }
  const timeAt = placeOf(timeColumns[listing]);
  const hasTimes = lines.some((cells) => cells[timeAt]);
  const times = hasTimes ? await openTimeColumn(file, delimiter, (row) => cellAt(row, timeAt), options) : null;
  const isCut = Number(lines.at(-1)?.length) < header.length && !/[\r\n]$/.test(file.plainText());
  const rows = lines.slice(0, isCut ? -1 : undefined).map((cells) => ({
    cell: (column: string) => (placeOf(column) < 0 ? null : (cells[placeOf(column)] ?? '')),
    utcMs: times && cells[timeAt] ? times.utcMsOf(cells[timeAt]) : Number.NaN,
  }));
  const cut = isCut ? [say`It is cut off in the middle of a row.`] : [];
  return { listing, rows, caveats: [...(times?.assumptions() ?? []).map(aside), ...cut] };
}
