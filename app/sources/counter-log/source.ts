import { groupBy } from '../../core/collections';
import { FileError } from '../../core/errors';
import type { Caveat } from '../../core/evidence/caveat';
import { aside } from '../../core/evidence/caveat';
import type { Preview } from '../../core/evidence/mapping';
import type { InputFile } from '../../core/sources/input-file';
import { defineReader, type ReadContext } from '../../core/sources/reader';
import { type CounterFacts, counterFacts } from './facts';
import { isPdh, readPdh } from './pdh';
import { createRecorders, type Tally, type Track } from './recorder';
import { countersDuring, summariseTracks } from './summaries';
import { counterTable } from './table';
import { findKnownLayout, findLayout } from './tables/layouts';
import { readTable } from './tables/reader';
import type readLog from './thread';
import { addUpCores, joinUsers, keepWorstCourses } from './tracks';

const has = ({ counters }: Track, holds: (tally: Tally) => unknown): boolean => [...counters.values()].some(holds);

/** A thread has little memory, and reports no progress within a file, so large files are not given to one. */
function startThreads(files: InputFile[], { threadsFor, partBytes, timeZone, dateOrder }: ReadContext) {
  const jobs = new Map(
    files.flatMap((file, i) =>
      file.size > partBytes ? [] : [[file, [{ fileNumber: i + 1, shortPath: file.shortPath, timeZone, dateOrder }]]],
    ),
  );
  return threadsFor([...jobs.keys()])?.<typeof readLog>(jobs);
}

export default defineReader<CounterFacts>({
  id: 'counter-log',
  title: 'Counter log',
  description:
    'Performance Monitor, esxtop, Get-Counter, Get-Stat or ControlUp exports, or any CSV or Excel table with a time and numbers.',
  table: counterTable,
  facts: counterFacts,
  knownBy: 'layout',
  // A host's samples can be spread over many files.
  takes: 'side',
  hasOptionalRows: true,
  recognises: ({ head }) => isPdh(head) || findKnownLayout(head) !== null,
  tolerates: ({ head }, mappings) => findLayout(head, mappings) !== null,
  during: countersDuring,

  async read(files, context) {
    const writer = context.keepTables ? context.rows() : null;
    const { tracks, recorderFor } = createRecorders(writer);
    const readApart = writer ? undefined : startThreads(files, context);
    const previews = new Map<number, Preview | undefined>();

    async function readOne(file: InputFile, i: number): Promise<Caveat[]> {
      for await (const outcome of readApart?.(file) ?? []) {
        if (!outcome) break;
        for (const [key, track] of outcome.tracks) tracks.set(key, track);
        return outcome.warnings;
      }
      const recorder = recorderFor(i + 1, file.shortPath);
      if (isPdh(file.head)) return readPdh(file, recorder, context);
      const layout = findLayout(file.head, context.mappings);
      if (!layout) throw new FileError('it has no header row');
      if (layout.kind === 'controlup' && /_(Sessions|Folders|Processes)_[^/]*$/i.test(file.shortPath))
        return [aside(['Left out: of ControlUp’s exports, only those of Machines and Hosts are read.'])];
      const { warnings, preview } = await readTable(file, file.shortPath, layout, recorder, context);
      previews.set(i + 1, preview);
      return warnings;
    }
    const readNumbers = new Set<number>();
    const isAnyRead = await context.each(files, async (file, i) => {
      const warnings = await readOne(file, i);
      readNumbers.add(i + 1);
      return warnings;
    });
    if (!isAnyRead) return [];
    // A file that failed is told as that, and not as a host too.
    for (const [key, { fileNumbers }] of tracks)
      if (![...fileNumbers].some((one) => readNumbers.has(one))) tracks.delete(key);
    for (const name of context.fileNames) writer?.dictionary('source').add(name);
    writer?.finish();

    // A host whose columns are all blank was down or out of reach, and must not drop out of the result.
    const filled = [...tracks.values()].filter((track) => has(track, ({ count, measure }) => count > 0 || measure));
    if (!filled.some((track) => has(track, ({ count }) => count > 0)))
      throw new FileError('it holds no numbers about any host');
    filled.forEach(addUpCores);
    filled.forEach(keepWorstCourses);
    joinUsers(filled);
    const byHost = groupBy(filled, ({ host }) => host);
    return summariseTracks(filled).map((facts, i) => {
      const fileNumbers = [...(filled[i]?.fileNumbers ?? [])];
      const preview = previews.get(fileNumbers[0] ?? 0);
      previews.delete(fileNumbers[0] ?? 0);
      const from = fileNumbers.flatMap((number) => files[number - 1] ?? []);
      const isInSeveral = byHost.get(facts.host ?? '')?.some(({ group }) => group !== facts.group);
      return { batches: [facts], machine: facts.host, from, preview, ...(isInSeveral && { group: facts.group }) };
    });
  },
});
