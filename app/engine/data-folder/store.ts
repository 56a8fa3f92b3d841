import { readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { FileError, messageOf } from '../../core/errors';
import { mappingKey, mappingSchema } from '../../core/evidence/mapping';
import { pseudonymKeySchema } from '../../core/sharing/pseudonyms';
import { answerSchema, trailSchema } from '../../core/wizards/wizard';
import { withFileErrors } from '../files/file-errors';
import { dataFolder } from '../locations';
import { defaultParallel, defaultTimeoutS, parallelSchema, timeoutSchema, winrmSettingsSchema } from '../requests';
import { writeWhole } from '../saving/write-whole';
import { changesLanded, withLock } from './lock';
import { merged, mergedBy } from './merge';
import { storedSiteSchema } from './stored-site';

const formatVersion = 1;

/** One file each. No schema here has a place for a password. */
const filesSchema = z.object({
  hosts: z.array(z.object({ address: z.string(), group: z.string().nullable() })).default([]),
  settings: z
    .object({
      theme: z.enum(['system', 'light', 'dark']).default('system'),
      timeoutS: timeoutSchema.default(defaultTimeoutS),
      parallel: parallelSchema.default(defaultParallel),
      historyMb: z.number().positive().default(500),
      winrm: winrmSettingsSchema.prefault({}),
      /** The WinRM user of each group of hosts that has its own. */
      groupUsers: z.record(z.string(), z.string()).default({}),
    })
    .prefault({}),
  recent: z
    .array(
      z.object({
        path: z.string(),
        headline: z.string(),
        createdAt: z.string(),
        sample: z.boolean(),
        automatic: z.boolean(),
      }),
    )
    .default([]),
  /** The newest first. */
  mappings: z.array(mappingSchema).default([]),
  pseudonyms: pseudonymKeySchema.default([]),
  wizards: z.record(z.string(), trailSchema).default({}),
  /** What each wizard's steps were given and have not yet taken. */
  drafts: z.record(z.string(), z.record(z.string(), answerSchema)).default({}),
  selections: z
    .array(
      z.object({
        name: z.string(),
        hosts: z.array(z.string()),
        probes: z.array(z.string()),
        parameters: z.record(z.string(), z.string()),
      }),
    )
    .default([]),
  sites: z.array(storedSiteSchema).default([]),
});

type Files = z.infer<typeof filesSchema>;
type FileName = keyof Files;

/** What the window remembers. The key to the pseudonyms stays in the engine. */
const storedSchema = filesSchema.omit({ pseudonyms: true });
export type Stored = z.infer<typeof storedSchema>;
export const storedNames = storedSchema.keyof().options;

const merges: { [Name in keyof Stored]: (before: Files[Name], after: Files[Name], now: Files[Name]) => Files[Name] } = {
  hosts: mergedBy(({ address }) => address.toLowerCase()),
  sites: mergedBy(({ address }) => address.toLowerCase()),
  selections: mergedBy(({ name }) => name),
  recent: mergedBy(({ path }) => path),
  mappings: mergedBy(mappingKey),
  settings: merged,
  wizards: merged,
  drafts: merged,
};

const pathOf = (name: FileName): string => join(dataFolder(), `${name}.json`);

const parsed = <Name extends FileName>(name: Name, data: unknown): Files[Name] =>
  filesSchema.shape[name].parse(data) as Files[Name];

/** Gives defaults if there is no such file. Throws `FileError` if it cannot be read, and any other if it is damaged. */
export async function readStored<Name extends FileName>(name: Name): Promise<Files[Name]> {
  const text = await withFileErrors(
    readFile(pathOf(name), 'utf8').catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? undefined : Promise.reject(error),
    ),
  );
  if (text === undefined) return parsed(name, undefined);
  const envelope = z.object({ version: z.int(), data: z.unknown() }).parse(JSON.parse(text.replace(/^\ufeff/, '')));
  if (envelope.version > formatVersion)
    throw new FileError('a newer Jumpbench wrote it, so this version leaves it alone');
  return parsed(name, envelope.data);
}

/** For the command line. It leaves a damaged file for the window to report. */
export const peekStored = <Name extends FileName>(name: Name): Promise<Files[Name]> =>
  readStored(name).catch(() => parsed(name, undefined));

/** Only under the file's lock, or the one that is set aside could be a good one that has just taken its place. */
async function readOrSetAside<Name extends FileName>(name: Name): Promise<Files[Name]> {
  try {
    return await readStored(name);
  } catch (error) {
    if (error instanceof FileError) throw new FileError(`${pathOf(name)} was not loaded: ${error.message}.`);
    const aside = `${pathOf(name)}.damaged-${Date.now()}`;
    await withFileErrors(rename(pathOf(name), aside));
    throw new FileError(`${name}.json is damaged and was not loaded. It is kept as ${aside}.`);
  }
}

/** A file that cannot be loaded gives defaults and a notice, and is never overwritten. */
export async function loadStored(): Promise<{ stored: Stored; notices: string[] }> {
  await changesLanded();
  const notices: string[] = [];
  const load = (name: FileName): Promise<unknown> =>
    readStored(name)
      .catch(() => withLock(`${name}.json`, () => readOrSetAside(name)))
      .catch((error) => void notices.push(messageOf(error)));
  const entries = await Promise.all(storedNames.map(async (name) => [name, await load(name)]));
  return { stored: storedSchema.parse(Object.fromEntries(entries)), notices };
}

/** Reads, changes and writes a file with no other process in between. `change` gives the new data and a result. */
export function changeStored<Name extends FileName, Result>(
  name: Name,
  change: (current: Files[Name]) => [data: Files[Name], result: Result],
): Promise<Result> {
  return withLock(`${name}.json`, async () => {
    const current = await readOrSetAside(name).catch((error) => {
      throw new FileError(`The change was not saved. ${messageOf(error)}`);
    });
    const [data, result] = change(current);
    await writeWhole(pathOf(name), JSON.stringify({ version: formatVersion, data }, null, 2));
    return result;
  });
}

/** Applies a window's edit of its own copy, and gives what the file then holds. */
export const editStored = <Name extends keyof Stored>(name: Name, before: unknown, after: unknown): Promise<unknown> =>
  changeStored(name, (current) => {
    const data = merges[name](parsed(name, before), parsed(name, after), current);
    return [data, data];
  });
