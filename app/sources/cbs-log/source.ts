import { interned, type TableKind, type TableWriter } from '../../core/evidence/table';
import { defineReader } from '../../core/sources/reader';
import { type Entry, entryStart, readEntries } from './entries';
import { cbsFacts } from './facts';
import { createFailureFinder, failureWords, reach } from './failures';
import { createScanReader, scanWords } from './scans';

/** Only the entries that warn or that hold a failure's code. */
const table = {
  name: 'servicing_log',
  columns: {
    seq: { title: 'Line', kind: 'id', storage: 'integer', width: 9 },
    offset_ms: { title: 'Offset, ms', kind: 'duration', storage: 'real', width: 13 },
    local_time: { title: 'Time', kind: 'time', storage: 'text', width: 20 },
    level: { title: 'Level', kind: 'product', storage: 'text', width: 8 },
    message: { title: 'Message', kind: 'text', storage: 'text', width: 160 },
  },
} satisfies TableKind;

function recorderOf(writer: TableWriter): (entry: Entry) => void {
  const [times, levels] = [interned(writer.dictionary('local_time')), interned(writer.dictionary('level'))];
  const messages = writer.dictionary('message');
  let firstMs: number | undefined;
  return ({ line, time, level, text }) => {
    if (time === '' || (/^info$/i.test(level) && !text.includes('0x8'))) return;
    const atMs = Date.parse(`${time}Z`);
    firstMs ??= atMs;
    writer.append([line, atMs - firstMs, times(time), levels(level), messages.add(text)]);
  };
}

export default defineReader({
  id: 'cbs-log',
  title: 'CBS or DISM log',
  description: 'CBS.log or CbsPersist_*.log, from Windows\\Logs\\CBS, or dism.log.',
  table,
  facts: cbsFacts,
  knownBy: 'layout',
  takes: 'file',
  recognises: ({ plainHead }) =>
    plainHead.split(/[\r\n]+/, 200).some((line) => /^(CBS|CSI|DISM)$/i.test(entryStart.exec(line)?.[3] ?? '')),

  async read([file], { rows, keepTables }) {
    const record = keepTables ? recorderOf(rows()) : null;
    const finder = createFailureFinder();
    const scans = createScanReader(finder.noteSoundStore);
    let [firstTime, lastTime] = ['', ''];

    const words = [...failureWords, ...scanWords, ...(record ? ['warning', '0x8'] : [])];
    const lineCount = await readEntries(file, { words, reach }, (entry) => {
      firstTime ||= entry.time;
      lastTime = entry.time || lastTime;
      finder.add(entry);
      scans.add(entry);
      record?.(entry);
    });
    return [{ batches: [{ lineCount, firstTime, lastTime, ...finder.finish(), ...scans.finish() }] }];
  },
});
