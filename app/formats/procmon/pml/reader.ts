import { rangesOf } from '../../../core/collections';
import { counted, say } from '../../../core/report/phrase';
import type { Phrase } from '../../../core/report/value';
import type { InputFile } from '../../../core/sources/input-file';
import { cutOffWarning } from '../../csv/warnings';
import type { TraceReading, TraceRecorder } from '../events';
import { ticksPerDay, ticksPerMs } from '../events';
import { type Cursor, createCursor, eventHeaderBytes, hasIndex, indexEntryBytes } from './cursor';
import { eventRecorder, timeAt } from './events';
import { type Header, readHeader, readTables, type Tables } from './layout';

const eventsPerPause = 20_000;
const msFrom1601To1970 = 11_644_473_600_000;
const longestGapBetweenPartsMs = 60_000;

export const isPml = (head: string): boolean => head.startsWith('PML_');

/** The time of a part's first or last event, in ms. NaN if it has none, or has lost the index that finds its last. */
function edgeMs(file: InputFile, edge: 'first' | 'last'): number {
  const header = readHeader(file);
  const indexed = hasIndex(file, header) && header.eventCount > 0;
  if (!indexed && edge === 'last') return Number.NaN;
  const entry = header.index + (edge === 'last' ? (header.eventCount - 1) * indexEntryBytes : 0);
  const event = file.read(indexed ? file.read(entry, 4).readUInt32LE() : header.events, eventHeaderBytes);
  return event.length < eventHeaderBytes ? Number.NaN : Number(event.readBigUInt64LE(0x1c)) / ticksPerMs;
}

/** Process Monitor starts a new part when one is full, so the next part takes up where the last left off. */
export function continuesPml(previous: InputFile, next: InputFile): boolean {
  if (!isPml(previous.head) || !isPml(next.head)) return false;
  const gapMs = edgeMs(next, 'first') - edgeMs(previous, 'last');
  return (
    readHeader(previous).computer === readHeader(next).computer && gapMs > -1000 && gapMs < longestGapBetweenPartsMs
  );
}

const namesLost: Phrase = [
  'Its list of processes, which Process Monitor writes last, is lost, so their names and PIDs may be unknown.',
];

function firstTimeIn(file: InputFile, header: Header, tables: Tables): bigint | undefined {
  const cursor = createCursor(file, header, tables);
  for (let found = cursor.next(); found !== 'end'; found = cursor.next()) if (found === 'event') return timeAt(cursor);
  return undefined;
}

/** Resolves with the number of damaged events. */
async function recordAll(file: InputFile, cursor: Cursor, record: (cursor: Cursor) => void): Promise<number> {
  let damagedCount = 0;

  /** Returns false at the end. */
  function readSome(): boolean {
    for (let left = eventsPerPause; left > 0; left--) {
      const found = cursor.next();
      if (found === 'end') return false;
      try {
        if (found === 'damaged') throw new RangeError('There is no event where the index says.');
        record(cursor);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        damagedCount++;
      }
    }
    return true;
  }
  while (readSome()) await file.reached(cursor.position);
  return damagedCount;
}

/** All that it takes to read a run of a file's events apart from the rest. */
export interface PmlRange {
  header: Header;
  tables: Tables;
  firstTime: bigint;
  numbers: [from: number, until: number];
}

export const readPmlRange = (file: InputFile, range: PmlRange, recorder: TraceRecorder): Promise<number> =>
  recordAll(
    file,
    createCursor(file, range.header, range.tables, range.numbers),
    eventRecorder(recorder, range.firstTime),
  );

/** Another way to have a file's ranges recorded, in order. It resolves with the number of damaged events. */
export interface RangeReader {
  partBytes: number;
  read(file: InputFile, ranges: PmlRange[]): Promise<number>;
}

export async function readPml(
  parts: [InputFile, ...InputFile[]],
  recorder: TraceRecorder,
  apart?: RangeReader,
): Promise<TraceReading> {
  let firstTime: bigint | undefined;
  let record: ((cursor: Cursor) => void) | undefined;
  let damagedCount = 0;
  const warnings: Phrase[] = [];
  let hasNames = false;
  for (const file of parts) {
    const header = readHeader(file);
    const tables = readTables(file, header);
    firstTime ??= firstTimeIn(file, header, tables);
    if (firstTime !== undefined) record ??= eventRecorder(recorder, firstTime);
    if (apart && firstTime !== undefined && hasIndex(file, header)) {
      const about = { header, tables, firstTime };
      const ranges = rangesOf(header.eventCount, Math.ceil((header.eventCount * apart.partBytes) / file.size) || 1);
      damagedCount += await apart.read(
        file,
        ranges.map((numbers) => ({ ...about, numbers })),
      );
    } else damagedCount += await recordAll(file, createCursor(file, header, tables), record ?? (() => {}));

    const named = [...tables.processes.values()].filter(({ name }) => name !== '').length;
    hasNames ||= named > 0;
    if (tables.whole) continue;
    const cause =
      header.index === 0
        ? say`The capture was not closed cleanly. It gave ${counted(recorder.count, 'event')}.`
        : cutOffWarning(recorder.count);
    warnings.push(named > 0 && named === tables.processes.size ? cause : say`${cause} ${namesLost}`);
  }
  if (damagedCount > 0) warnings.push(say`Skipped ${counted(damagedCount, 'damaged event')}.`);

  return {
    format: 'pml',
    missing: hasNames ? [] : ['process'],
    startUtcMs: firstTime === undefined ? null : Number(firstTime / 10n) / 1000 - msFrom1601To1970,
    startClockMs: firstTime === undefined ? null : Number(firstTime % BigInt(ticksPerDay)) / ticksPerMs,
    machine: readHeader(parts[0]).computer || null,
    warnings,
  };
}
