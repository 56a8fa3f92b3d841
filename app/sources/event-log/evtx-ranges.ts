import { type InputFile, nullIfUnread } from '../../core/sources/input-file';
import type { ReadContext } from '../../core/sources/reader';
import { type ChunkTally, chunkRanges, isEvtx, readChunks } from '../../formats/windows-events/evtx/reader';
import type { Recorder } from './recorder';
import type readRange from './thread';

/** A file that can no longer be read fails in its own turn. */
function holdsEvtx(file: InputFile): boolean {
  try {
    return isEvtx(file.read(0, 8).toString('latin1'));
  } catch (error) {
    return nullIfUnread(error) ?? true;
  }
}

/** Gives the means to record each EVTX file range by range, in threads if they pay. The ranges are the same either way. */
export function evtxRanges(files: InputFile[], recorder: Recorder, context: ReadContext) {
  const lookedAt = context.keepTables ? 'all' : context.lookedAt;
  const jobsOf = (file: InputFile, i: number) =>
    chunkRanges(file, context.partBytes / 2).map((range) => ({ fileNumber: i + 1, range, lookedAt }) as const);
  const jobs = new Map(files.flatMap((file, i) => (holdsEvtx(file) ? [[file, jobsOf(file, i)]] : [])));
  const readApart = context.threadsFor([...jobs.keys()])?.<typeof readRange>(jobs);

  return async function* (file: InputFile): AsyncIterable<ChunkTally> {
    if (readApart) {
      for await (const { tally, ...recorded } of readApart(file)) {
        recorder.take(recorded);
        yield tally;
      }
      return;
    }
    const own = jobs.get(file) ?? [];
    for (const [i, { fileNumber, range }] of own.entries()) {
      yield readChunks(file, range, recorder.recorderFor(fileNumber));
      await file.reached((file.size * (i + 1)) / own.length);
    }
  };
}
