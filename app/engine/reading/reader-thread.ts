// The entry point of a thread that does readers' jobs.

import { FileError } from '../../core/errors';
import type { InputFile } from '../../core/sources/input-file';
import type { ThreadWork } from '../../core/sources/reader';
import { withFileErrors } from '../files/file-errors';
import { contentAt } from './content';
import { openFileSystem } from './file-system';
import { type FileWatch, openFile } from './open-file';
import { placeOf } from './origin-names';

export interface ThreadRequest {
  /** The reader's. */
  id: string;
  /** A log may have grown since the engine opened it. */
  files: { path: string; size: number }[];
  encoding: string | null;
  job: unknown;
}
export type ThreadReply = { assumedEncoding: string | null } & ({ result: unknown } | { unread: string });

const works = import.meta.glob<ThreadWork<unknown, unknown>>('../../sources/*/thread.ts', { import: 'default' });

export default async function doJob({ id, files, encoding, job }: ThreadRequest): Promise<ThreadReply> {
  const work = await works[`../../sources/${id}/thread.ts`]?.();
  let assumedEncoding = null as string | null;
  const watch: FileWatch = { encoding, onAssumed: (_, name) => (assumedEncoding = name), onReached() {} };
  const { fileAt, close } = openFileSystem(watch);

  async function open({ path, size }: ThreadRequest['files'][number]): Promise<InputFile> {
    const { name, folder, place, root } = await fileAt(path, placeOf(path));
    return openFile({ ...contentAt(path), size }, { name, folder, place, root }, watch);
  }
  try {
    const result = await work?.((await withFileErrors(Promise.all(files.map(open)))) as [InputFile], job);
    return { result, assumedEncoding };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return { unread: error.message, assumedEncoding };
  } finally {
    await close();
  }
}
