// Compares what a guest sees of two chains, in constant memory. The shorter is read as if it went on in zeros.

import { type Layer, readGuest, unitsInUse } from '../../formats/disk/guest';
import { layoutOf } from '../../formats/disk/partitions';
import type { Verification } from './facts';
import { createRanges, type Differences } from './ranges';

export type Chain = [Layer, ...Layer[]];
export type PartResult = Differences & { comparedBytes: number };

/** Two of these stay in a core's cache. */
const pieceBytes = 256 * 1024;

/** Takes one of so many equal parts of all that either chain has allocated. */
export async function comparePart(
  [original, converted]: [Chain, Chain],
  [part, parts]: [number, number],
  onProgress?: (share: number) => Promise<void>,
): Promise<PartResult> {
  const { found, compare } = createRanges((await layoutOf(original)).partitions);
  const marks = unitsInUse([...original, ...converted], pieceBytes);
  const count = marks.reduce((sum, mark) => sum + mark, 0);
  const [first, end] = [Math.floor((count * part) / parts), Math.floor((count * (part + 1)) / parts)];
  const [a, b] = [Buffer.alloc(pieceBytes), Buffer.alloc(pieceBytes)];
  for (let n = 0, piece = marks.indexOf(1); n < end; n++, piece = marks.indexOf(1, piece + 1)) {
    if (n < first) continue;
    const offset = piece * pieceBytes;
    compare(offset, await readGuest(original, offset, a), await readGuest(converted, offset, b));
    if (n % 64 === 0) await onProgress?.((n - first) / (end - first));
  }
  return { ...found, comparedBytes: (end - first) * pieceBytes };
}

const sideOf = ([{ name, header }]: Chain): Verification['original'] => ({
  name,
  bytes: header.virtualBytes,
  logicalSector: header.logicalSector,
});

/** Takes the parts in order. */
export async function verificationOf(
  [original, converted]: [Chain, Chain],
  parts: PartResult[],
): Promise<Verification> {
  const { partitions } = await layoutOf(original);
  const { found, add, append } = createRanges(partitions);
  const [from, to] = [sideOf(original), sideOf(converted)];
  parts.forEach(append);
  // Zeros may be dropped from the end, but not from a partition.
  const usedBytes = Math.min(from.bytes, Math.max(0, ...partitions.map(({ offset, bytes }) => offset + bytes)));
  if (usedBytes > to.bytes && found.rangeCount === 0) add(to.bytes, usedBytes);
  const comparedBytes = Math.min(
    Math.max(from.bytes, to.bytes),
    parts.reduce((sum, part) => sum + part.comparedBytes, 0),
  );
  return { original: from, converted: to, comparedBytes, ...found };
}
