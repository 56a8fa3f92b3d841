import type { RowChoice } from '../../core/evidence/table';
import type { InputFile } from '../../core/sources/input-file';
import { type ChunkRange, type ChunkTally, readChunks } from '../../formats/windows-events/evtx/reader';
import { createRecorder, type RecordedRows } from './recorder';
import type { EventColumn } from './table';

interface Job {
  fileNumber: number;
  range: ChunkRange;
  lookedAt: RowChoice[] | 'all';
}

export default async function readRange(
  [file]: [InputFile, ...InputFile[]],
  { fileNumber, range, lookedAt }: Job,
): Promise<RecordedRows & { tally: ChunkTally }> {
  const [numbers, texts] = [[] as number[], {} as RecordedRows['texts']];
  function dictionary(column: EventColumn) {
    const own: string[] = [];
    texts[column] = own;
    return { add: (text: string) => own.push(text) };
  }
  const { recorderFor } = createRecorder({ dictionary, append: (row) => numbers.push(...row) }, lookedAt);
  const tally = readChunks(file, range, recorderFor(fileNumber));
  return { tally, texts, rows: new Float64Array(numbers) };
}
