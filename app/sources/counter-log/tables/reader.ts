import { FileError } from '../../../core/errors';
import { aside, type Caveat } from '../../../core/evidence/caveat';
import type { ColumnRole, Preview } from '../../../core/evidence/mapping';
import { optionHints } from '../../../core/evidence/open-settings';
import { counted, freeText, joined, say } from '../../../core/report/phrase';
import type { Phrase } from '../../../core/report/value';
import type { InputFile } from '../../../core/sources/input-file';
import type { ReadOptions } from '../../../core/sources/reader';
import { plainName } from '../../../formats/csv/header';
import { decimalMarkOf, numberAt } from '../../../formats/csv/numbers';
import { cellAt, type ScannedRow, scanCsv } from '../../../formats/csv/scanner';
import { openTimeColumn } from '../../../formats/csv/time-column';
import { cutOffWarning, skippedWarning } from '../../../formats/csv/warnings';
import { type CounterName, type Meaning, meaningOf, parseCounterPath } from '../names';
import type { Recorder, Tally, Track } from '../recorder';
import { type Cells, columnMeaning, hostInHeading, isNumberRole, type Layout, statMeaning } from './layouts';
import { examplesOf } from './propose';

/** An export of ControlUp is one moment, which its first line or its name gives. */
function exportTime({ start }: Layout, path: string): string {
  const inTitle = /\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[ T]\d{1,2}:\d\d(:\d\d)?( ?[AP]M)?/i.exec(start.title)?.[0];
  const [, a, b, c, hour, minute, second = '00'] =
    /(\d{1,2}|\d{4})[-_.](\d{1,2})[-_.](\d{4}|\d\d)[-_ T.](\d{1,2})[-_.]?(\d\d)(?:[-_.]?(\d\d))?[^/]*$/.exec(path) ??
    [];
  if (inTitle) return inTitle;
  if (!a)
    throw new FileError(
      'this ControlUp export has no time in its first line, its name or a column. Keep the names that ControlUp gives them',
    );
  // ControlUp's names have the month first.
  return `${a.length === 4 ? `${a}-${b}-${c}` : `${c}-${a}-${b}`} ${hour}:${minute}:${second}`;
}

function guessWarning({ start, roles }: Layout): Phrase {
  const named = roles.flatMap((role, i) =>
    role === 'ignore' || role === 'number' ? [] : [say`${freeText(start.header[i] ?? '')} as ${[role]}`],
  );
  return say`Its columns were guessed: ${joined(named, ', ')}. ${[optionHints.mapping.command]}`;
}

interface Target {
  track: Track;
  columns: { at: number; tally: Tally }[];
}

export async function readTable(
  file: InputFile,
  path: string,
  layout: Layout,
  recorder: Recorder,
  options: ReadOptions,
): Promise<{ warnings: Caveat[]; preview?: Preview }> {
  const { kind, start, roles } = layout;
  const { header, delimiter } = start;
  const placesOf = (holds: (role: ColumnRole) => boolean): number[] =>
    roles.flatMap((role, i) => (holds(role) ? [i] : []));
  const [timeAt, numbersAt, hostAt, groupAt] = [
    placesOf((role) => role === 'time'),
    placesOf(isNumberRole),
    roles.indexOf('host'),
    roles.indexOf('group'),
  ];
  const fixedTime = timeAt.length === 0 ? exportTime(layout, path) : null;
  const timeText = (row: ScannedRow): string => fixedTime ?? timeAt.map((at) => cellAt(row, at)).join(' ');
  const dateOrder = options.dateOrder ?? layout.dateOrder;
  const times = await openTimeColumn(file, delimiter, timeText, {
    ...options,
    dateOrder: dateOrder ?? (fixedTime ? 'mdy' : null),
  });
  const cpusAt = placesOf((role) => role === 'cpu');
  const percentsAt = placesOf((role) => role.endsWith('cpu'));
  const mark = decimalMarkOf(
    file.head,
    delimiter,
    percentsAt.flatMap((at) => examplesOf(start, at)),
  );
  const names = header.map(plainName);
  const cellsOf =
    (row: ScannedRow): Cells =>
    (name) =>
      cellAt(row, names.indexOf(name));

  /** Where a row's numbers go. Get-Stat and Get-Counter have a row for each counter, which its own cells name. */
  function targetOf(row: ScannedRow, host: string, places: number[]): Target {
    const group = cellAt(row, groupAt) || null;
    const track = recorder.track(host, times.zone, { acrossFiles: kind === 'controlup', group });
    const path = kind === 'get-counter' && parseCounterPath(cellsOf(row)('path'));
    const meaningAt = (at: number): [CounterName, Meaning] => {
      if (kind === 'get-stat') return statMeaning(cellsOf(row));
      if (path) return [path, meaningOf(path)];
      return columnMeaning(
        places === numbersAt || !cpusAt.includes(at) ? (header[at] ?? '') : 'CPU',
        roles[at] as ColumnRole,
      );
    };
    return { track, columns: places.map((at) => ({ at, tally: recorder.tally(track, ...meaningAt(at)) })) };
  }

  function newTargets(row: ScannedRow): Target[] {
    if (kind === 'get-counter') return [targetOf(row, parseCounterPath(cellsOf(row)('path'))?.host ?? '', numbersAt)];
    if (hostAt >= 0 || cpusAt.length < 2) return [targetOf(row, cellAt(row, hostAt), numbersAt)];
    const shared = numbersAt.filter((at) => !cpusAt.includes(at));
    return cpusAt.map((at) => targetOf(row, hostInHeading(header[at] ?? ''), [at, ...shared]));
  }

  const ofCounter = kind === 'other' || kind === 'controlup' ? [] : ['path', 'metricid', 'instance'];
  const keysAt = [hostAt, groupAt, ...ofCounter.map((name) => names.indexOf(name))].filter((at) => at >= 0);
  const known = new Map<string, Target[]>();
  function targetsOf(row: ScannedRow): Target[] {
    const key = keysAt.map((at) => cellAt(row, at)).join('\n');
    if (!known.has(key)) known.set(key, newTargets(row));
    return known.get(key) as Target[];
  }

  const seen = { header: false, rows: 0, unreadable: 0 };
  const outcome = await scanCsv(file.pieces(), delimiter, (row) => {
    const isHeader = cellAt(row, 0) === header[0] && cellAt(row, 1) === header[1];
    seen.header ||= isHeader;
    if (isHeader || !seen.header || cellAt(row, 0).startsWith('#TYPE')) return true;
    const atMs = times.utcMsOf(timeText(row));
    if (Number.isNaN(atMs) || (row.cellCount > header.length && cellAt(row, header.length) !== '')) return false;
    seen.rows++;
    for (const { track, columns } of targetsOf(row)) {
      recorder.moveTo(track, atMs);
      for (const { at, tally } of columns) {
        const value = at < row.cellCount ? numberAt(row, at, mark, recorder.isKept) : Number.NaN;
        if (Number.isFinite(value)) recorder.add(track, tally, value);
        else if (!/^(|n\/a|-+|null)$/i.test(cellAt(row, at))) seen.unreadable++;
      }
    }
    return true;
  });

  if (seen.rows === 0) throw new FileError('none of its rows has a date and time that Jumpbench knows');
  const columns = header.map((name, i) => ({
    name,
    role: roles[i] as ColumnRole,
    examples: examplesOf(start, i).slice(0, 3),
  }));
  const preview = {
    columns,
    dateOrder: times.openOrder(),
    guessed: layout.guessed || (times.openOrder() !== null && !dateOrder),
  };
  return {
    warnings: [
      ...recorder.finish(seen.rows),
      ...(layout.guessed ? [aside(guessWarning(layout))] : []),
      ...times.assumptions().map(aside),
      ...(seen.unreadable > 0 ? [say`Left out ${counted(seen.unreadable, 'cell')} that held no number.`] : []),
      ...(outcome.skippedCount > 0 ? [skippedWarning(outcome, 'a stray quote, too many cells or no valid time')] : []),
      ...(outcome.cutOff ? [cutOffWarning(seen.rows, 'row')] : []),
    ],
    ...((kind === 'other' || preview.guessed) && { preview }),
  };
}
