import { path, say } from '../../core/report/phrase';
import { defineReader } from '../../core/sources/reader';
import { sum } from '../../core/statistics/summary';
import { verificationSchema } from './facts';
import { pairOf } from './pair';
import type verifyPart from './thread';
import type { PartResult } from './verify';
import { comparePart, verificationOf } from './verify';

export default defineReader({
  id: 'disk-verification',
  title: 'Two disks to verify',
  description: 'What a guest sees of each, byte for byte: "jumpbench verify-disk", or Compare in the window.',
  facts: verificationSchema,
  knownBy: 'signature',
  takes: 'pair',
  recognises: () => false,

  async read(files, { partBytes, threadsFor, warn }) {
    const pair = await pairOf(files);
    for (const { name, header } of pair.flat())
      if (header.faults.length > 0)
        warn(say`${path(name)} has a damaged header or footer, which was read all the same.`);

    const [original, ...copy] = files;
    const allBytes = sum(pair.flat().map(({ file }) => file.size));
    const threads = threadsFor(files, { allBytes, leastParts: 128 });
    const parts: PartResult[] = [];
    if (threads) {
      // Each job opens both chains again, so it gets more than the usual share.
      const count = Math.ceil(allBytes / (16 * partBytes));
      const jobs = Array.from({ length: count }, (_, i): [number, number] => [i, count]);
      for await (const part of threads<typeof verifyPart>(new Map([[original, jobs]]), copy)(original))
        parts.push(part);
    } else parts.push(await comparePart(pair, [0, 1], (share) => original.reached(share * original.size)));
    return [{ from: copy, batches: [await verificationOf(pair, parts)] }];
  },
});
