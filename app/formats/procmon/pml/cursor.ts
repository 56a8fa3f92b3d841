import type { InputFile } from '../../../core/sources/input-file';
import { viewOf } from '../../text/fingerprints';
import type { Header, Tables } from './layout';
import type { PmlRecord } from './record';

export const eventHeaderBytes = 0x34;
export const indexEntryBytes = 5;

/** Small enough to stay in the CPU's cache, and larger than any event. */
const windowBytes = 256 * 1024;
const largestExtraBytes = 0xffff;
const indexBatch = 65_536;

/** Moves a window along a file's events. */
export interface Cursor {
  record: PmlRecord;
  /** Where the record's fixed header is in its buffer. */
  head: number;
  /** Where it is in the file. */
  position: number;
  /** Moves to the next event. A damaged one can be passed over only if the file has its index. */
  next(): 'event' | 'damaged' | 'end';
}

export const hasIndex = (file: InputFile, { index, eventCount }: Header): boolean =>
  index > 0 && index + eventCount * indexEntryBytes <= file.size;

/** A file that has its index can be read from one event's number until another's. */
export function createCursor(
  file: InputFile,
  header: Header,
  tables: Tables,
  [from, until] = [0, header.eventCount],
): Cursor {
  const { pointerBytes } = header;
  // The space after the window takes an extra that lies far from its event.
  const bytes = Buffer.alloc(windowBytes + largestExtraBytes);
  const view = viewOf(bytes);
  const record: PmlRecord = {
    bytes,
    view,
    start: 0,
    end: 0,
    extraStart: 0,
    extraEnd: 0,
    code: 0,
    tid: 0,
    pointerBytes,
    tables,
  };
  let [windowStart, windowEnd] = [0, 0];

  function show(position: number, length: number): boolean {
    if (position < windowStart || position + length > windowEnd) {
      windowStart = position;
      windowEnd = position + file.read(position, windowBytes, bytes).length;
    }
    return position + length <= windowEnd;
  }

  /** In a live capture, what an operation returned is appended when it ends, perhaps many events later. */
  function findExtra(position: number): void {
    const at = position - windowStart;
    const length = position + 2 <= windowEnd ? view.getUint16(at, true) : Number.POSITIVE_INFINITY;
    if (position + 2 + length <= windowEnd) {
      record.extraStart = at + 2;
      record.extraEnd = at + 2 + length;
      return;
    }
    const size = file.read(position, 2);
    const extra = file.read(position + 2, size.length < 2 ? 0 : size.readUInt16LE(), bytes.subarray(windowBytes));
    record.extraStart = windowBytes;
    record.extraEnd = windowBytes + extra.length;
  }

  /** Returns the event's length without its extra, or 0 if there is no event there. */
  function load(position: number): number {
    if (!show(position, eventHeaderBytes)) return 0;
    let head = position - windowStart;
    const classCode = view.getUint32(head + 8, true);
    const detailStart = eventHeaderBytes + view.getUint16(head + 0x28, true) * pointerBytes;
    const length = detailStart + view.getUint32(head + 0x2c, true);
    if (classCode < 1 || classCode > 15 || !show(position, length)) return 0;
    head = position - windowStart;
    cursor.head = head;
    cursor.position = position;
    record.tid = view.getUint32(head + 4, true);
    record.code = view.getUint16(head + 0xc, true);
    record.start = head + detailStart;
    record.end = head + length;
    record.extraStart = record.extraEnd = 0;
    const extra = view.getUint32(head + 0x30, true);
    if (extra > 0) findExtra(position + extra);
    return length;
  }

  let [number, entries] = [from, view];
  function nextByIndex(): ReturnType<Cursor['next']> {
    if (number === until) return 'end';
    const place = (number - from) % indexBatch;
    if (place === 0) entries = viewOf(file.read(header.index + number * indexEntryBytes, indexBatch * indexEntryBytes));
    number++;
    return load(entries.getUint32(place * indexEntryBytes, true)) > 0 ? 'event' : 'damaged';
  }

  let following = header.events;
  const extras = new Map<number, number>();
  function nextInFile(): ReturnType<Cursor['next']> {
    for (let length = extras.get(following); length !== undefined; length = extras.get(following)) {
      extras.delete(following);
      following += 2 + length;
    }
    const length = header.index > 0 && following >= header.index ? 0 : load(following);
    if (length === 0) return 'end';
    const extra = view.getUint32(cursor.head + 0x30, true);
    if (extra > 0) extras.set(following + extra, record.extraEnd - record.extraStart);
    following += length;
    return 'event';
  }

  const cursor: Cursor = { record, head: 0, position: 0, next: hasIndex(file, header) ? nextByIndex : nextInFile };
  return cursor;
}
