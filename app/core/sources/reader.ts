import { z } from 'zod';
import type { Caveat } from '../evidence/caveat';
import type { Evidence } from '../evidence/evidence';
import type { Mapping, Preview } from '../evidence/mapping';
import type { RowChoice, TableWriter } from '../evidence/table';
import type { Folder, InputFile } from './input-file';
import type { Source } from './source';

/** The order of day and month that files have shown or been assumed to have, by the mark between the two. */
export interface DateOrders {
  shown: Map<string, 'dmy' | 'mdy'>;
  assumed: [mark: string, order: 'dmy' | 'mdy'][];
}

/** What files leave open, and what the admin wants of them. */
export interface ReadOptions {
  /** A name or an id: only that process's events are kept. */
  process: string | null;
  /** Of times that name none. Null for this machine's. */
  timeZone: string | null;
  dateOrder: 'dmy' | 'mdy' | null;
  /** Shared by all the files of a run. */
  dateOrders?: DateOrders;
  /** The first that fits a table is used. */
  mappings: Mapping[];
  /** All those of the run, of which a reader picks its own. */
  parameters: Record<string, string>;
  /** Whether anything but the reader itself will look at its rows. */
  keepTables: boolean;
}

/** All that a reader can do, besides reading its files. */
export interface ReadContext extends ReadOptions {
  /** The folders that it has claimed. */
  folders: Folder[];
  /** What to call each of its files in a row or a sentence. */
  fileNames: string[];
  /** Writes to the reader's `table`. */
  rows(): TableWriter;
  /** The rows that anything but the reader itself will look at, unless `keepTables` says that all will be. */
  lookedAt: RowChoice[];
  warn(caveat: Caveat): void;
  /** Reads these one by one, so that a `FileError` costs only its own. Each gives its warnings. False if none was read. */
  each<Item extends InputFile | Folder>(
    items: Item[],
    read: (item: Item, index: number) => Promise<Caveat[]>,
  ): Promise<boolean>;
  /** Says that another file is a later part of this one, and is not to be read on its own. */
  adopt(file: InputFile): void;
  /** About how much of a file makes one job. It does not depend on the number of threads, so neither does any result. */
  partBytes: number;
  /**
   * Null if the machine has too few cores, or the files are only in memory. Threads are slow to start, so also if the files
   * make fewer than `leastParts`: 8, unless the work is light.
   */
  threadsFor(files: InputFile[], about?: { leastParts?: number; allBytes?: number }): Threads | null;
}

/** What a reader's `thread.ts` exports. The files are the job's own, and then those that every job gets. */
export type ThreadWork<Job, Result> = (files: [InputFile, ...InputFile[]], job: Job) => Promise<Result>;

/** Starts on the jobs, a few ahead of the one that is asked for. Each file's results come in order, with its progress. */
export type Threads = <Work extends ThreadWork<never, unknown>>(
  jobs: Map<InputFile, Parameters<Work>[1][]>,
  forEveryJob?: InputFile[],
) => (file: InputFile) => AsyncIterable<Awaited<ReturnType<Work>>>;

/** What a reader found about one machine. Each becomes an origin. */
export type Part<Facts> = ({ batches: Facts[] } | { evidence: Evidence[] }) & {
  /** The origin goes by this name, and is a host. Without it, the origin goes by its files. */
  host?: string | null;
  /** Those files, or the path of their folder, if they are not all that was read. */
  from?: InputFile[] | string;
  /** The machine that it was recorded on, if the file says. */
  machine?: string | null;
  /** If that machine has a part in each of several groups. */
  group?: string | null;
  preview?: Preview;
};

/** Turns files into facts, and perhaps rows. It throws `FileError` for a file of its kind that it cannot read. */
export interface Reader<Facts = unknown> extends Source<Facts> {
  type: 'reader';
  /** Readers are asked in this order, since a file with a signature may hold any layout, and a table any words. */
  knownBy: 'signature' | 'layout' | 'words';
  /** What one call of `read` gets: one file, all those of a side, or, to verify a copy, one from each side. */
  takes: 'file' | 'side' | 'pair';
  /** Its facts need none of its rows, and are the same without them. So a large table can wait until it is looked at. */
  hasOptionalRows?: true;
  /** Decides by the content, never by the name. */
  recognises(file: InputFile): boolean;
  /** For a file that no reader recognises: whether this one can make something of it. */
  tolerates?(file: InputFile, mappings: Mapping[]): boolean;
  /** For a folder that means something as a whole: those of its entries that are not to be read on their own. */
  claims?(folder: Folder, names: string[]): Promise<string[] | null>;
  /** Only a reader that `claims` folders can be called with no file. */
  read(files: [InputFile, ...InputFile[]], context: ReadContext): Promise<Part<Facts>[]>;
}

type Described<Facts> = Omit<Reader<Facts>, 'type' | 'parameters'> & Partial<Pick<Reader, 'parameters'>>;

export const defineReader = <Facts>(reader: Described<Facts>): Reader<Facts> => ({
  type: 'reader',
  parameters: z.object({}),
  ...reader,
});

/** The short form, for a small file of text. */
export const defineTextReader = <Facts>({
  recognises,
  read,
  ...reader
}: Omit<Described<Facts>, 'knownBy' | 'takes' | 'recognises' | 'read'> & {
  recognises(head: string): boolean;
  read(text: string, context: ReadContext & { fileName: string }): Part<Facts>[];
}): Reader<Facts> =>
  defineReader({
    ...reader,
    knownBy: 'words',
    takes: 'file',
    recognises: (file) => recognises(file.plainHead),
    read: async ([file], context) => read(file.plainText(), { ...context, fileName: file.name }),
  });
