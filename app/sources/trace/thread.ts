import type { InputFile } from '../../core/sources/input-file';
import { type PmlRange, readPmlRange } from '../../formats/procmon/pml/reader';
import { createTape, type Tape } from './tape';

export default async function readRange(
  [file]: [InputFile, ...InputFile[]],
  range: PmlRange,
): Promise<{ tape: Tape; damagedCount: number }> {
  const [from, until] = range.numbers;
  const recorder = createTape(until - from);
  const damagedCount = await readPmlRange(file, range, recorder);
  return { tape: recorder.finish(), damagedCount };
}
