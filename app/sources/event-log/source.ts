import type { Caveat } from '../../core/evidence/caveat';
import { aside } from '../../core/evidence/caveat';
import { isDuring } from '../../core/evidence/period';
import { counted, say } from '../../core/report/phrase';
import type { InputFile } from '../../core/sources/input-file';
import { defineReader } from '../../core/sources/reader';
import { clockIn } from '../../formats/text/dates';
import { isEvtx, readEvtx } from '../../formats/windows-events/evtx/reader';
import { readEventCsv } from '../../formats/windows-events/exports/csv';
import { findLayout } from '../../formats/windows-events/exports/csv-layout';
import { isEventXml, readEventXml } from '../../formats/windows-events/exports/xml';
import { nameComputers } from './computers';
import { describeComputers } from './describe-computers';
import { evtxRanges } from './evtx-ranges';
import { type EventFacts, eventFacts } from './facts';
import { mergeFiles } from './merge';
import { logonChoice } from './parameters';
import { createRecorder } from './recorder';
import { eventTable } from './table';

function exportReaderFor(head: string): typeof readEventCsv | null {
  // A message in a CSV may quote an event's XML.
  if (findLayout(head)) return readEventCsv;
  return isEventXml(head) ? readEventXml : null;
}

export default defineReader<EventFacts>({
  id: 'event-log',
  title: 'Windows event log',
  description: 'EVTX, event XML, or the CSV of Event Viewer, Get-WinEvent or Get-EventLog.',
  table: eventTable,
  facts: eventFacts,
  parameters: logonChoice,
  knownBy: 'layout',
  // Each log holds only part of a logon.
  takes: 'side',
  recognises: ({ head }) => isEvtx(head) || exportReaderFor(head) !== null,

  async read(files, context) {
    const writer = context.rows();
    const recorder = createRecorder(writer, context.keepTables ? 'all' : context.lookedAt);
    const rangesOf = evtxRanges(files, recorder, context);
    async function readOne(file: InputFile, i: number): Promise<Caveat[]> {
      if (isEvtx(file.head)) return readEvtx(file, rangesOf(file));
      return (await exportReaderFor(file.head)?.(file, recorder.recorderFor(i + 1), context)) ?? [];
    }
    if (!(await context.each(files, readOne))) return [];

    for (const name of context.fileNames) writer.dictionary('source').add(name);
    const query = writer.finish();
    (await nameComputers(query, context.fileNames)).map(aside).forEach(context.warn);
    const copies = await mergeFiles(query, files.length);
    const parts = await describeComputers(query, files, context);
    if (copies > 0)
      context.warn(aside(say`Left out ${counted(copies, 'event')} that another of the files also holds.`));
    return parts;
  },

  during: (facts, period) => {
    const logons = facts.logons.filter(({ startUtcMs, time }) => isDuring(period, startUtcMs, Date.parse(`${time}Z`)));
    const { toWallMs } = clockIn(facts.timeZone);
    const citrix = facts.citrix?.filter(({ utcMs }) => isDuring(period, utcMs, toWallMs(utcMs)));
    const chosen = {
      fromMs: period.fromMs ?? facts.chosen?.fromMs ?? null,
      untilMs: period.untilMs ?? facts.chosen?.untilMs ?? null,
    };
    const unsureMs = Date.parse(`${facts.longestUnsure?.time}Z`);
    const longestUnsure = isDuring(period, clockIn(facts.timeZone).toUtcMs(unsureMs || 0), unsureMs)
      ? facts.longestUnsure
      : undefined;
    return {
      ...facts,
      chosen,
      longestUnsure,
      citrix,
      logons,
      leftOutCount: facts.leftOutCount + facts.logons.length - logons.length,
    };
  },
});
