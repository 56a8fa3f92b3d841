// The CSV and TSV of Performance Monitor, relog, typeperf and esxtop.

import { FileError } from '../../core/errors';
import { aside, type Caveat } from '../../core/evidence/caveat';
import { settingHints } from '../../core/evidence/open-settings';
import { counted, say } from '../../core/report/phrase';
import type { InputFile } from '../../core/sources/input-file';
import type { ReadOptions } from '../../core/sources/reader';
import { decimalMarkOf, numberAt } from '../../formats/csv/numbers';
import { cellAt, type ScannedRow, scanCsv } from '../../formats/csv/scanner';
import { openTimeColumn } from '../../formats/csv/time-column';
import { cutOffWarning, skippedWarning } from '../../formats/csv/warnings';
import { clockIn } from '../../formats/text/dates';
import { meaningOf, parseCounterPath } from './names';
import type { Recorder, Tally, Track } from './recorder';

const headerPattern = /(?:^|[\r\n])[ "]*(\(PDH-[CT]SV 4\.0\)[^\r\n\\]*?)[ "]*([,;\t|])[ "]*\\/i;

export const isPdh = (head: string): boolean => headerPattern.test(head.slice(0, 4096));

/** The header ends in the bias: the minutes to add to have UTC. It can be cut off before that. */
function zoneOf(firstCell: string): string | null {
  const bias = Number(/\((-?\d+)\)$/.exec(firstCell)?.[1]);
  const clockText = new Date(60_000 * Math.abs(bias || 0)).toISOString().slice(11, 16);
  return Math.abs(bias) <= 840 ? `${bias > 0 ? '-' : '+'}${clockText}` : null;
}

/** `MM/dd/yyyy HH:mm:ss`, perhaps with `.fff`, read in place as a wall time. NaN for any other form. */
function usualTimeReader(): (row: ScannedRow) => number {
  let [lastDate, midnightMs] = [0, 0];
  return ({ bytes, starts, ends }) => {
    const at = starts[0] as number;
    const length = (ends[0] as number) - at;
    if ((length !== 19 && length !== 23) || bytes[at + 2] !== 0x2f || bytes[at + 5] !== 0x2f || bytes[at + 13] !== 0x3a)
      return Number.NaN;
    const two = (offset: number): number =>
      10 * (bytes[at + offset] as number) + (bytes[at + offset + 1] as number) - 11 * 0x30;
    const date = 1_000_000 * two(6) + 10_000 * two(8) + 100 * two(0) + two(3);
    if (date !== lastDate)
      [lastDate, midnightMs] = [
        date,
        Date.parse(`${100 * two(6) + two(8)}-${bytes.toString('latin1', at, at + 5).replace('/', '-')}`),
      ];
    const fraction = length === 23 ? 10 * two(20) + (bytes[at + 22] as number) - 0x30 : 0;
    return midnightMs + 1000 * (3600 * two(11) + 60 * two(14) + two(17)) + fraction;
  };
}

const wholeLines = (head: string): string => head.slice(0, head.lastIndexOf('\n') + 1 || undefined);

/** As Windows and esxtop write it, in quotes. Otherwise a spreadsheet has saved it, in whatever order it likes. */
const hasUsualTimes = (head: string): boolean =>
  !/[\r\n]\s*(\d{1,4}[-/.]\d|\d{5})|[\r\n]"(?!(0\d|1[0-2])\/\d\d\/\d{4} \d\d:\d\d:\d\d(\.\d{3})?")\d/.test(
    wholeLines(head),
  );

/** Such a log leaves nothing open that another file could settle, so it can be read apart from the others. */
export const isUntouchedPdh = (head: string): boolean => isPdh(head) && hasUsualTimes(head);

export async function readPdh(
  file: InputFile,
  recorder: Recorder,
  options: Pick<ReadOptions, 'timeZone' | 'dateOrder' | 'dateOrders'>,
): Promise<Caveat[]> {
  const [, firstCell = '', delimiter = ','] = headerPattern.exec(file.head) ?? [];
  const timeZone = zoneOf(firstCell) ?? options.timeZone;
  const clock = clockIn(timeZone);
  const isUsual = hasUsualTimes(file.head);
  const times = await openTimeColumn(file, delimiter, (row) => (isUsual ? '2000-01-01' : cellAt(row, 0)), {
    // A spreadsheet that keeps the slashes keeps the order too, whatever it took the numbers for.
    dateOrder: options.dateOrder ?? (/[\r\n]"?\d\d?\//.test(file.head) ? 'mdy' : null),
    timeZone,
    dateOrders: options.dateOrders,
  });
  const usualTime = usualTimeReader();
  const mark = isUsual ? '.' : decimalMarkOf(file.head, delimiter);

  /** The last heading may be the collector set's description, and so no counter. */
  let columns: { cell: number; track: Track; tally: Tally }[] = [];
  let tracks: Track[] = [];
  const counts = { rows: 0, unreadable: 0 };

  function readHeader(row: ScannedRow): void {
    columns = Array.from({ length: row.cellCount }, (_, cell) => cell).flatMap((cell) => {
      const name = parseCounterPath(cellAt(row, cell));
      const track = name && recorder.track(name.host, clock.zone);
      return name && track ? [{ cell, track, tally: recorder.tally(track, name, meaningOf(name)) }] : [];
    });
    tracks = [...new Set(columns.map(({ track }) => track))];
  }

  const outcome = await scanCsv(file.pieces(), delimiter, (row) => {
    const wallMs = isUsual ? usualTime(row) : Number.NaN;
    if (Number.isNaN(wallMs) && /^\(PDH-/i.test(cellAt(row, 0))) readHeader(row);
    if (Number.isNaN(wallMs) && (columns.length === 0 || /^(\(PDH-|$)/i.test(cellAt(row, 0)))) return true;
    const atMs = Number.isNaN(wallMs) ? times.utcMsOf(cellAt(row, 0)) : clock.toUtcMs(wallMs);
    if (Number.isNaN(atMs)) return false;
    counts.rows++;
    for (const track of tracks) recorder.moveTo(track, atMs);
    for (const { cell, track, tally } of columns) {
      if (cell >= row.cellCount) break;
      const value = numberAt(row, cell, mark, recorder.isKept);
      if (Number.isFinite(value)) recorder.add(track, tally, value);
      else if (cellAt(row, cell) !== '') counts.unreadable++;
    }
    return true;
  });

  if (counts.rows === 0)
    throw new FileError(
      outcome.skippedCount > 0
        ? 'its first column holds no date and time that Jumpbench knows'
        : 'this counter log has a header and no samples',
    );
  return [
    ...recorder.finish(counts.rows),
    ...(isUsual && !timeZone
      ? [
          aside([
            `Its header is cut off before the time zone, so times were taken as ${clock.zone}. ${settingHints.timeZone}`,
          ]),
        ]
      : times.assumptions().map(aside)),
    ...(counts.unreadable > 0 ? [say`Left out ${counted(counts.unreadable, 'cell')} that held no number.`] : []),
    ...(outcome.skippedCount > 0 ? [skippedWarning(outcome, 'a stray quote or no valid time')] : []),
    ...(outcome.cutOff ? [cutOffWarning(counts.rows, 'row')] : []),
  ];
}
