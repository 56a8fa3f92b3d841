import { FileError, messageOf } from '../../core/errors';
import { aside } from '../../core/evidence/caveat';
import type { Side } from '../../core/evidence/evidence';
import { failure } from '../../core/evidence/failure';
import { settingHints } from '../../core/evidence/open-settings';
import { freeText, listed, path, product, say } from '../../core/report/phrase';
import type { Warning } from '../../core/report/report';
import { warningOf } from '../../core/report/report';
import type { Folder } from '../../core/sources/input-file';
import type { Reader, ReadOptions } from '../../core/sources/reader';
import { withFileErrors } from '../files/file-errors';
import type { HostProgress } from '../progress';
import { fileProgress } from '../progress';
import { openFileSystem } from './file-system';
import type { FileWatch, OpenFile } from './open-file';
import type { Found, Place } from './origin-names';
import { unreadable } from './origin-names';
import { NoEvidence, UnrecognisedFile } from './recognise';

// What one side of a run has found so far, and how each file's progress and failure are told.

export interface GatherOptions extends ReadOptions {
  /** Null to go by each file's content. */
  encoding: string | null;
  signal: AbortSignal;
  deferTables?: boolean;
}

export interface ReadJob {
  reader: Reader;
  files: OpenFile[];
  folders: Folder[];
  /** The host that the files came from, which rows then name as their source. */
  host?: string;
}

export type Gathering = ReturnType<typeof beginGathering>;

export function beginGathering(
  side: Side | null,
  options: GatherOptions,
  onProgress: (progress: HostProgress) => void,
) {
  const { signal, encoding } = options;
  const found: Found[] = [];
  const warnings: Warning[] = [];
  /** The names of the files that were taken to be in each encoding. */
  const assumed = new Map<string, Set<string>>();
  let progress = fileProgress('', side, onProgress);
  const report = (activity: string, share: number): void => progress.report(activity, share);

  const watch: FileWatch = {
    encoding,
    onAssumed: ({ place }, name) => assumed.set(name, (assumed.get(name) ?? new Set<string>()).add(place.names[0])),
    onReached() {},
  };

  /** One bad file costs only its own result. One that is merely not ours is an error only if the admin named it. */
  async function attempt(place: Place, isNamed: boolean, work: () => Promise<unknown>): Promise<boolean> {
    const [[origin], outer] = [place.names, progress];
    progress = fileProgress(origin, side, onProgress);
    try {
      signal.throwIfAborted();
      await withFileErrors(work());
      progress.end('done', 'Done');
      return true;
    } catch (error) {
      if (!signal.aborted && !(error instanceof FileError)) throw error;
      progress.end('failed', signal.aborted ? 'Cancelled' : 'Could not be read');
      const skipped = say`Skipped: ${freeText(messageOf(error))}.`;
      if (!isNamed && error instanceof UnrecognisedFile)
        warnings.push(warningOf(origin, error instanceof NoEvidence ? aside(skipped) : skipped));
      else
        found.push(
          unreadable(place, signal.aborted ? failure('cancelled') : failure('unreadable-file', messageOf(error))),
        );
      return false;
    } finally {
      progress = outer;
    }
  }

  const encodingNotices = (): Warning[] =>
    [...assumed].map(([name, files]) => {
      const shown = listed([...files].map(path), 3);
      const notice = say`The text of ${shown} was taken to be in ${product(name)}. ${[settingHints.encoding]}`;
      return warningOf(null, aside(notice));
    });

  const files = openFileSystem(watch, { signal, onProgress: report });
  return { options, found, warnings, files, watch, report, attempt, encodingNotices };
}
