import { aside } from '../../core/evidence/caveat';
import { counted, say } from '../../core/report/phrase';
import type { InputFile } from '../../core/sources/input-file';
import { nullIfUnread } from '../../core/sources/input-file';
import { defineReader, type ReadContext } from '../../core/sources/reader';
import { findCsvHeader, readCsv } from '../../formats/procmon/exports/csv';
import { isProcmonXml, readXml } from '../../formats/procmon/exports/xml';
import { continuesPml, isPml, type RangeReader, readPml } from '../../formats/procmon/pml/reader';
import { traceFacts } from './facts';
import { createRecorder, type Recorder } from './recorder';
import { summarise } from './summaries';
import { traceTable } from './table';
import { replay } from './tape';
import type readRange from './thread';

/** A long recording is split into name.pml, name-1.pml, name-2.pml and so on. */
async function laterParts(first: InputFile): Promise<InputFile[]> {
  const parts: InputFile[] = [];
  while (isPml(first.head)) {
    const name = first.name.replace(/(\.[^.]+)?(\.gz)?$/i, `-${parts.length + 1}$&`);
    const next = await first.folder.file(name).catch(nullIfUnread);
    if (!next || !continuesPml(parts.at(-1) ?? first, next)) break;
    parts.push(next);
  }
  return parts;
}

function inThreads(files: InputFile[], recorder: Recorder, context: ReadContext): RangeReader | undefined {
  const threads = context.threadsFor(files, { leastParts: 32 });
  if (!threads) return undefined;
  return {
    partBytes: context.partBytes / 2,
    async read(file, ranges) {
      let damagedCount = 0;
      for await (const range of threads<typeof readRange>(new Map([[file, ranges]]))(file)) {
        replay(range.tape, recorder);
        damagedCount += range.damagedCount;
      }
      return damagedCount;
    },
  };
}

export default defineReader({
  id: 'trace',
  title: 'Process Monitor trace',
  description: 'PML, or an export to CSV or XML with any columns.',
  table: traceTable,
  facts: traceFacts,
  knownBy: 'layout',
  takes: 'file',
  recognises: ({ head }) => isPml(head) || isProcmonXml(head) || findCsvHeader(head) !== null,
  async read([file], context) {
    const { rows, process, adopt, warn } = context;
    const later = await laterParts(file);
    later.forEach(adopt);
    const recorder = createRecorder(rows(), process);
    const readExport = isProcmonXml(file.head) ? readXml : readCsv;
    const { warnings, machine, ...about } = await (isPml(file.head)
      ? readPml([file, ...later], recorder, inThreads([file, ...later], recorder, context))
      : readExport(file, recorder));
    warnings.forEach(warn);
    if (later.length > 0)
      warn(aside(say`Read as one recording with the ${counted(later.length, 'later part')} beside it.`));
    return [{ machine, batches: [{ ...about, ...(await summarise(recorder.finish())) }] }];
  },
});
