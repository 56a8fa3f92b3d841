import type { Caveat } from '../../core/evidence/caveat';
import type { InputFile } from '../../core/sources/input-file';
import type { ReadOptions } from '../../core/sources/reader';
import { isUntouchedPdh, readPdh } from './pdh';
import { createRecorders, type Track } from './recorder';

interface Job extends Pick<ReadOptions, 'timeZone' | 'dateOrder'> {
  fileNumber: number;
  shortPath: string;
}

type Outcome = { tracks: Map<string, Track>; warnings: Caveat[] };

/** Reads one whole log, without its rows. Null for a file that must be read along with the others. */
export default async function readLog([file]: [InputFile, ...InputFile[]], job: Job): Promise<Outcome | null> {
  if (!isUntouchedPdh(file.head)) return null;
  const { tracks, recorderFor } = createRecorders(null);
  return { tracks, warnings: await readPdh(file, recorderFor(job.fileNumber, job.shortPath), job) };
}
