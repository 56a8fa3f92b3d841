// Storing the rows of large counter logs takes three times as long as all the rest, and they are seldom looked at. So
// the window gets its findings without them, and the files are read again when it first asks for a row.

import { createHash } from 'node:crypto';
import { FileError, UsageError } from '../../core/errors';
import { sum } from '../../core/statistics/summary';
import { isScratch } from '../files/scratch';
import { deferTable } from '../tables/table-files';
import { neverAborted } from '../turns';
import { beginGathering, type Gathering, type GatherOptions, type ReadJob } from './gathering';
import type { OpenFile } from './open-file';
import type { Found } from './origin-names';
import { partBytes } from './threads';

const edgeBytes = 4096;

/** What was unpacked or pasted is gone by then. */
export const canDefer = ({ reader, files }: ReadJob, { keepTables, deferTables }: GatherOptions): boolean =>
  Boolean(keepTables && deferTables && reader.hasOptionalRows) &&
  files.every(({ content: { path } }) => path !== null && !isScratch(path)) &&
  sum(files.map(({ size }) => size)) > partBytes;

const ownEvidence = (found: Found[]) => found.flatMap(({ hostEvidence }) => hostEvidence.evidence.slice(0, 1));

/** A log that is still being written only grows, and is read again to its old end. */
const fingerprintOf = (file: OpenFile): string =>
  createHash('sha256')
    .update(file.read(0, edgeBytes))
    .update(file.read(Math.max(0, file.size - edgeBytes), edgeBytes))
    .digest('hex');

function fingerprintsOf({ files }: ReadJob): string {
  try {
    return files.map(fingerprintOf).join();
  } catch (error) {
    if (error instanceof FileError) return error.message;
    throw error;
  } finally {
    for (const file of files) file.rest();
  }
}

export async function readWithRowsDeferred(
  job: ReadJob,
  gathering: Gathering,
  read: (job: ReadJob, gathering: Gathering) => Promise<unknown>,
): Promise<void> {
  const { options, found } = gathering;
  const first: Found[] = [];
  await read(job, { ...gathering, options: { ...options, keepTables: false }, found: first });
  const fingerprints = fingerprintsOf(job);

  const table = deferTable(job.reader, async () => {
    // The files still report to the first reading's watch.
    const again = { ...beginGathering(null, { ...options, signal: neverAborted }, () => {}), watch: gathering.watch };
    if (fingerprintsOf(job) === fingerprints) await read(job, again);
    const filled = ownEvidence(again.found)[0]?.table;
    if (filled) return filled;
    throw new UsageError(
      'The files have changed or moved since this result was made. Open them again to explore their rows.',
    );
  });
  for (const own of ownEvidence(first)) own.table = table;
  found.push(...first);
}
