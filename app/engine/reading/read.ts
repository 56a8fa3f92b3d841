import { setImmediate } from 'node:timers/promises';
import type { Caveat } from '../../core/evidence/caveat';
import { evidenceOf, hostEvidenceOf } from '../../core/evidence/evidence';
import type { ReadContext } from '../../core/sources/reader';
import { sum } from '../../core/statistics/summary';
import { digests } from '../registry';
import { openTable } from '../tables/open-table';
import { canDefer, readWithRowsDeferred } from './deferred-rows';
import { fileWarnings } from './file-warnings';
import type { Gathering, ReadJob } from './gathering';
import type { OpenFile } from './open-file';
import type { Found, NamedOrigin } from './origin-names';
import { originsOf, placeOf, shortestNames } from './origin-names';
import { partBytes, threadsFor } from './threads';

// Runs one reader on the files that belong together, and hands it its capabilities.

const sizeOf = (files: OpenFile[]): number => sum(files.map(({ size }) => size));

/** Adds an origin for each part that the reader gives, and resolves with the files that it adopted. */
export async function read(job: ReadJob, gathering: Gathering): Promise<OpenFile[]> {
  if (!canDefer(job, gathering.options)) return readNow(job, gathering);
  await readWithRowsDeferred(job, gathering, readNow);
  return [];
}

async function readNow({ reader, files, folders, host }: ReadJob, gathering: Gathering): Promise<OpenFile[]> {
  const { options, watch, report, attempt } = gathering;
  const table = openTable(reader, options.keepTables, options.signal);
  const [warnings, adopted] = [[] as Caveat[], [] as OpenFile[]];
  const [byFile, failed] = [new Map<unknown, Caveat[]>(), new Set<unknown>()];

  watch.onReached = (file, position) => {
    options.signal.throwIfAborted();
    const parts = adopted.length > 0 ? [...files, ...adopted] : [file];
    report(
      reader.takes === 'pair' ? 'Comparing' : 'Reading',
      (sizeOf(parts.slice(0, parts.indexOf(file))) + position) / sizeOf(parts),
    );
    return table.caughtUp();
  };

  const allBytes = sizeOf(files) || 1;
  const asking = digests.filter(({ of }) => of === reader);
  const keepTables = options.keepTables || asking.some(({ looksAt }) => !looksAt);
  const context: ReadContext = {
    ...options,
    keepTables,
    lookedAt: asking.flatMap(({ looksAt }) => (looksAt ? [looksAt] : [])),
    folders,
    fileNames: shortestNames(files.map(({ place }) => place)).map((name) => host ?? name),
    rows: table.rows,
    warn: (caveat) => void warnings.push(caveat),
    adopt: (file) => void adopted.push(file as OpenFile),
    partBytes,
    threadsFor: (...values) => threadsFor({ id: reader.id, watch, signal: options.signal }, ...values),
    async each(items, readOne) {
      let doneBytes = 0;
      for (const [i, item] of items.entries()) {
        // Part of the files would give a wrong account, so a cancel costs all of them.
        options.signal.throwIfAborted();
        const file = 'place' in item ? (item as unknown as OpenFile) : null;
        const work = async (): Promise<unknown> => byFile.set(item, await readOne(item, i));
        if (!(await attempt(file?.place ?? placeOf(item.path), true, work))) failed.add(item);
        file?.rest();
        doneBytes += file?.size ?? 0;
        if (items.length > 1) report('Reading', doneBytes / allBytes);
      }
      options.signal.throwIfAborted();
      return items.some((item) => !failed.has(item));
    },
  };

  try {
    const parts = await reader.read(files as [OpenFile], context);
    const origins = originsOf(
      parts,
      files.filter((file) => !failed.has(file)),
    );
    const ofFiles = fileWarnings(byFile, files, parts);
    const found: Found[] = [];
    for (const [i, part] of parts.entries()) {
      const own = 'evidence' in part ? part.evidence : [evidenceOf(reader.id, part.batches)];
      const said = [...(ofFiles[i] ?? []), ...(i === 0 ? warnings : [])];
      const [first, ...others] = own;
      const evidence = first
        ? await table.complete({ ...first, warnings: said, ...(part.preview && { preview: part.preview }) })
        : [];
      const { origin, longerNames } = origins[i] as NamedOrigin;
      found.push({ hostEvidence: hostEvidenceOf(origin, [...evidence, ...others]), longerNames });
    }
    // A cancel that came while the rows were summed up has left digests out.
    await setImmediate();
    options.signal.throwIfAborted();
    for (const one of found) gathering.found.push(one);
    return adopted;
  } finally {
    watch.onReached = () => {};
    for (const file of [...files, ...adopted]) file.rest();
    await table.close();
  }
}
