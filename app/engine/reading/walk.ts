import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { FileError } from '../../core/errors';
import type { Snapshot } from '../../core/snapshot/snapshot';
import { looseWarnings } from '../../core/snapshot/snapshot';
import type { Reader } from '../../core/sources/reader';
import { readers } from '../registry';
import { isOwnFile } from '../saving/own-files';
import { containedIn } from './containers';
import { contentOf } from './content';
import type { StoredFile } from './file-system';
import { noFolder } from './file-system';
import type { Gathering, ReadJob } from './gathering';
import type { OpenFile } from './open-file';
import { openFile } from './open-file';
import type { Place } from './origin-names';
import { placeOf, placeOfAll, storedIn } from './origin-names';
import { read } from './read';
import { NoEvidence, readerFor, UnrecognisedFile } from './recognise';
import { firstPartsFirst } from './split-files';

// Goes through files, folders and archives, and brings each file to its reader.

const deepestArchive = 3;
const mostFiles = 100_000;

/** Something to visit. Inside an archive, where it lies is not what it is called. */
interface Entry {
  path: string;
  shownPath: string;
  isNamed: boolean;
  archiveDepth: number;
  /** What the admin named to get here. */
  root: Place;
}

/** A file that is only in memory. */
export interface HeldFile extends Pick<OpenFile, 'name' | 'place' | 'root'> {
  content: string | Buffer;
}

export interface OpenedSnapshot {
  snapshot: Snapshot;
  path: string;
}

export function beginWalk(gathering: Gathering, host?: string) {
  const { options, files, found, warnings, watch, attempt } = gathering;
  const visited = new Set<string>();
  const snapshots: OpenedSnapshot[] = [];
  /** What is read only when all of the side is known. */
  const jobs = new Map<Reader, ReadJob>();
  let waitingCount = 0;
  const takenCount = (): number => found.length + waitingCount;

  function jobOf(reader: Reader): ReadJob {
    const job = jobs.get(reader) ?? { reader, files: [], folders: [], host };
    jobs.set(reader, job);
    waitingCount++;
    return job;
  }

  const warnCutOff = ({ place }: OpenFile): unknown =>
    warnings.push({ origin: place.names[0], message: ['The archive is cut off. What it still holds was read.'] });

  async function take(file: OpenFile, entry?: Entry): Promise<void> {
    const inside = await containedIn(file, gathering);
    if (inside && 'file' in inside) return take(inside.file, entry);
    if (inside && 'folder' in inside) {
      await visitArchive(entry as Entry, inside.folder);
      if (inside.cutOff) warnCutOff(file);
    } else if (inside) {
      snapshots.push({ snapshot: inside.snapshot, path: file.path });
      warnings.push(...looseWarnings(inside.snapshot));
      for (const one of storedIn(inside.snapshot, file.place)) found.push(one);
    } else {
      const reader = readerFor(file, options.mappings);
      if (reader.takes === 'side') jobOf(reader).files.push(file);
      else
        for (const part of (await read({ reader, files: [file], folders: [], host }, gathering)) as StoredFile[]) {
          visited.add(part.realPath);
          await files.release(part);
        }
      file.rest();
    }
  }

  async function visitFile(entry: Entry, place: Place): Promise<void> {
    // Its tables would pass for measurements.
    if (/\.md$/i.test(entry.path) && (await isOwnFile(entry.path, 'md')))
      throw new NoEvidence('it is a report that Jumpbench wrote, and holds no evidence');
    const [file, before] = [await files.fileAt(entry.path, place, entry.root), waitingCount];
    try {
      await take(file, entry);
      if (file.isCutOff) warnCutOff(file);
    } finally {
      if (waitingCount === before) await files.release(file);
    }
  }

  async function visitFolder(entry: Entry, noun: string): Promise<void> {
    const before = takenCount();
    const isKnown = [...visited].some((other) => other.startsWith(join(entry.path, '/')));
    const folder = files.folderAt(entry.path, entry.shownPath);
    const all = firstPartsFirst((await readdir(entry.path)).sort());
    if (visited.size + all.length > mostFiles)
      throw new FileError('it takes the run past 100,000 files. Choose a smaller folder');

    const names = new Set(all);
    for (const reader of readers) {
      const claimed = await reader.claims?.(folder, all);
      if (claimed) jobOf(reader).folders.push(folder);
      for (const name of claimed ?? []) names.delete(name);
    }
    for (const name of names)
      await visit({ ...entry, path: join(entry.path, name), shownPath: join(entry.shownPath, name), isNamed: false });
    if (entry.isNamed && !isKnown && takenCount() === before)
      throw new FileError(`the ${noun} holds nothing that Jumpbench reads`);
  }

  /** An archive of one file stands for that file, and gives it its name. */
  async function visitArchive(archive: Entry, folder: string): Promise<void> {
    const inside = { ...archive, path: await realpath(folder), archiveDepth: archive.archiveDepth + 1 };
    if (inside.archiveDepth > deepestArchive) throw new FileError('it is an archive inside three others');
    const [[only, ...others], before] = [await readdir(folder, { withFileTypes: true }), waitingCount];
    if (only?.isFile() && others.length === 0) await visit({ ...inside, path: join(folder, only.name) });
    else await visitFolder(inside, 'archive');
    if (waitingCount === before) await files.remove(folder);
  }

  async function visit(entry: Entry): Promise<void> {
    const place = placeOf(entry.shownPath);
    await attempt(place, entry.isNamed, async () => {
      const path = await realpath(entry.path);
      if (visited.has(path)) return;
      visited.add(path);
      const stats = await stat(path);
      if (stats.isDirectory()) return visitFolder({ ...entry, path }, 'folder');
      if (!stats.isFile()) throw new UnrecognisedFile('it is a device or pipe, not a file');
      return visitFile({ ...entry, path }, place);
    });
  }

  return {
    snapshots,
    visitPath: (path: string) => visit({ path, shownPath: path, isNamed: true, archiveDepth: 0, root: placeOf(path) }),

    visitHeld: ({ name, content, place, root }: HeldFile) =>
      attempt(place, place === root, () =>
        take(openFile(contentOf(content), { name, folder: noFolder, place, root }, watch)),
      ),

    async finish(): Promise<void> {
      for (const job of jobs.values()) {
        const place = placeOfAll(job.files) ?? placeOf(job.folders[0]?.path ?? '');
        await attempt(place, true, async () => {
          await read(job, gathering);
          if (found.length === 0 && job === [...jobs.values()].at(-1))
            throw new FileError('it holds nothing that Jumpbench reads');
        });
      }
    },
  };
}
