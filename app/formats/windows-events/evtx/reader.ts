import { rangesOf } from '../../../core/collections';
import { FileError } from '../../../core/errors';
import { counted, say } from '../../../core/report/phrase';
import type { Phrase } from '../../../core/report/value';
import type { InputFile } from '../../../core/sources/input-file';
import { cutOffWarning } from '../../csv/warnings';
import type { RecordEvent } from '../event';
import { recordFragment } from '../fragment';
import { createFragmentReader } from './fragments';
import { fileTimeUs } from './value-text';

const [fileHeaderSize, chunkSize, chunkHeaderSize, recordHeaderSize] = [4096, 65_536, 512, 24];
const recordMagic = Buffer.from([0x2a, 0x2a, 0, 0]);

export const isEvtx = (head: string): boolean => head.startsWith('ElfFile\0');

/** 0 unless a whole record starts there. It ends with a copy of its size. */
function recordSize(chunk: Buffer, at: number): number {
  if (at + recordHeaderSize > chunk.length || chunk.readUInt32LE(at) !== 0x2a2a) return 0;
  const size = chunk.readUInt32LE(at + 4);
  return size > recordHeaderSize + 4 && at + size <= chunk.length && chunk.readUInt32LE(at + size - 4) === size
    ? size
    : 0;
}

/**
 * Calls `onRecord` for each live record, and returns how many stretches were damaged. A log that was copied while in use
 * has records past the end that its header gives, so those count if they are numbered on. Any others there are stale.
 */
function walkRecords(chunk: Buffer, onRecord: (at: number, size: number) => void): number {
  const [lastRecordAt, freeAt] = [chunk.readUInt32LE(44), chunk.readUInt32LE(48)];
  let nextId = chunk.readUIntLE(24, 6);
  let damagedCount = 0;
  for (let at = chunkHeaderSize; at !== -1; ) {
    const size = recordSize(chunk, at);
    const id = size > 0 ? chunk.readUIntLE(at + 8, 6) : -1;
    if (size > 0 && (at < freeAt || id === nextId)) {
      onRecord(at, size);
      [at, nextId] = [at + size, id + 1];
    } else {
      if (at > lastRecordAt || at >= freeAt) break;
      at = chunk.indexOf(recordMagic, at + 1);
      if (at !== -1 || chunk.length === chunkSize) damagedCount++;
    }
  }
  return damagedCount;
}

/** The numbers of a run of chunks. */
export type ChunkRange = [from: number, until: number];

export interface ChunkTally {
  eventCount: number;
  damagedRecords: number;
  damagedChunks: number;
  hasWholeChunk: boolean;
  /** Since its last whole chunk. */
  blankChunks: number;
}

const noChunks: ChunkTally = {
  eventCount: 0,
  damagedRecords: 0,
  damagedChunks: 0,
  hasWholeChunk: false,
  blankChunks: 0,
};

/** Chunks are filled in order, so only those at the end can be blank by right. */
const followedBy = (first: ChunkTally, next: ChunkTally): ChunkTally => ({
  eventCount: first.eventCount + next.eventCount,
  damagedRecords: first.damagedRecords + next.damagedRecords,
  damagedChunks: first.damagedChunks + next.damagedChunks + (next.hasWholeChunk ? first.blankChunks : 0),
  hasWholeChunk: first.hasWholeChunk || next.hasWholeChunk,
  blankChunks: next.blankChunks + (next.hasWholeChunk ? 0 : first.blankChunks),
});

export function chunkRanges({ size }: InputFile, partBytes: number): ChunkRange[] {
  const count = Math.floor((size - fileHeaderSize - chunkHeaderSize) / chunkSize) + 1;
  return rangesOf(Math.max(0, count), Math.ceil(partBytes / chunkSize));
}

/** Each chunk stands alone, so any run of them can be read apart from the rest. */
export function readChunks(file: InputFile, [from, until]: ChunkRange, record: RecordEvent): ChunkTally {
  const buffer = Buffer.alloc(chunkSize);
  const fragments = createFragmentReader(buffer);

  function readChunk(chunk: Buffer): ChunkTally {
    if (chunk.toString('latin1', 0, 8) !== 'ElfChnk\0')
      return { ...noChunks, [chunk.includes(recordMagic) ? 'damagedChunks' : 'blankChunks']: 1 };
    const own = { ...noChunks, hasWholeChunk: true };
    fragments.nextChunk();
    const stretches = walkRecords(chunk, (at, size) => {
      try {
        recordFragment(fragments.read(at + recordHeaderSize, at + size), record, fileTimeUs(buffer, at + 16));
        own.eventCount++;
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        own.damagedRecords++;
      }
    });
    return { ...own, damagedRecords: own.damagedRecords + stretches };
  }

  let tally = noChunks;
  for (let number = from; number < until; number++)
    tally = followedBy(tally, readChunk(file.read(fileHeaderSize + number * chunkSize, chunkSize, buffer)));
  return tally;
}

/** Goes by the chunks themselves: the file's header lags behind them in a dirty log, and checksums are optional. */
export async function readEvtx(file: InputFile, ranges: AsyncIterable<ChunkTally>): Promise<Phrase[]> {
  const header = file.read(0, 128);
  if (header.length < 128) throw new FileError('this event log is cut off within its header. Get another copy of it');
  const version = header.readUInt16LE(38);
  if (version !== 3) throw new FileError(`this event log is of format ${version}, and only format 3 is known`);

  let tally = noChunks;
  for await (const range of ranges) tally = followedBy(tally, range);
  const { eventCount, damagedRecords, damagedChunks } = tally;
  const isCutOff =
    (file.size - fileHeaderSize) % chunkSize !== 0 ||
    (eventCount > 0 && file.size < fileHeaderSize + chunkSize * header.readUInt16LE(42));
  return [
    ...(damagedRecords > 0 ? [say`Skipped ${counted(damagedRecords, 'damaged record')}.`] : []),
    ...(damagedChunks > 0 ? [say`Skipped ${counted(damagedChunks, 'damaged block')} of 64 KB.`] : []),
    ...(isCutOff ? [cutOffWarning(eventCount)] : []),
  ];
}
