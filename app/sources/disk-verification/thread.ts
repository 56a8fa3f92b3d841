import type { InputFile } from '../../core/sources/input-file';
import { pairOf } from './pair';
import { comparePart, type PartResult } from './verify';

export default async function verifyPart(
  files: InputFile[],
  part: [index: number, count: number],
): Promise<PartResult> {
  return comparePart(await pairOf(files), part);
}
