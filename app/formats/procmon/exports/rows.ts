import { counted, say } from '../../../core/report/phrase';
import type { Phrase } from '../../../core/report/value';
import { cellText, type ScannedRow } from '../../csv/scanner';
import { createFingerprints } from '../../text/fingerprints';
import type { TraceField, TraceReading, TraceRecorder } from '../events';
import { blankEvent, ticksPerMs } from '../events';
import type { Layout } from './columns';
import { clockTicks, createOffsets, durationTicks } from './time-text';

type Parse = (bytes: Buffer, start: number, end: number) => number;

function wholeNumber(bytes: Buffer, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = (bytes[at] as number) - 0x30;
    if (digit >= 0 && digit <= 9) value = 10 * value + digit;
    else if (!isPadding(bytes.toString('utf8', at, end))) return Number.NaN;
  }
  return value < 2 ** 32 ? value : Number.NaN;
}

/** Spaces around a number, or what a spreadsheet puts between its thousands. */
const isPadding = (rest: string): boolean => /^(\s*$|[^\p{L}\d-]+\d{3}(?!\d))/u.test(rest);

export interface RowReader {
  record(row: ScannedRow): void;
  finish(): Omit<TraceReading, 'format'>;
}

/** Records the rows of a CSV or XML export. A cell that cannot be read becomes null, and is counted. */
export function createRowReader(layout: Layout, recorder: TraceRecorder): RowReader {
  const unreadable = new Map<string, number>();

  function numberColumn(title: string, cell: number, parse: Parse): (row: ScannedRow) => number {
    return ({ bytes, starts, ends }) => {
      if (cell < 0 || starts[cell] === ends[cell]) return Number.NaN;
      const value = parse(bytes, starts[cell] as number, ends[cell] as number);
      if (Number.isNaN(value) && !/^\s*(n\/a)?\s*$/i.test(bytes.toString('latin1', starts[cell], ends[cell])))
        unreadable.set(title, (unreadable.get(title) ?? 0) + 1);
      return value;
    };
  }

  function textColumn(cell: number, slotBits: number, store: (text: string, operation: number) => number) {
    const seen = createFingerprints(slotBits);
    return (row: ScannedRow, operation = 0): number => {
      if (cell < 0) return 0;
      seen.begin(recorder.pathRole(operation));
      seen.add(row.view, row.starts[cell] as number, row.ends[cell] as number);
      return seen.find() || seen.keep(store(cellText(row, cell), operation));
    };
  }

  const timeOfDay = numberColumn('Time of Day', layout.timeofday, clockTicks);
  const relative = numberColumn('Relative Time', layout.relativetime, clockTicks);
  const completion = numberColumn('Completion Time', layout.completiontime, clockTicks);
  const duration = numberColumn('Duration', layout.duration, durationTicks);
  const pid = numberColumn('PID', layout.pid, wholeNumber);
  const tid = numberColumn('TID', layout.tid, wholeNumber);
  const process = textColumn(layout.processname, 12, (text) => recorder.process(text.trim()));
  const operation = textColumn(layout.operation, 10, (text) => recorder.operation(text.trim()));
  const result = textColumn(layout.result, 10, (text) => recorder.result(text.trim()));
  const path = textColumn(layout.path, 16, recorder.path);
  const detail = textColumn(layout.detail, 16, recorder.detail);

  const [byClock, byRelative, untilCompletion] = [createOffsets(), createOffsets(), createOffsets()];
  const usesCompletion = layout.duration < 0 || layout.timeofday < 0;
  const filled = { time: false, duration: false };
  const event = blankEvent();
  let startClockTicks = Number.NaN;

  return {
    record(row) {
      let [clock, elapsed] = [timeOfDay(row), duration(row)];
      if (usesCompletion && layout.duration < 0) elapsed = -untilCompletion(clock) + untilCompletion(completion(row));
      else if (usesCompletion) clock = completion(row) - elapsed;
      // Relative Time is not fooled by a change to or from summer time.
      const [sinceStart, sinceFirst] = [byRelative(relative(row)), byClock(clock)];
      const offsetTicks = Number.isNaN(sinceStart) ? sinceFirst : sinceStart;
      if (Number.isNaN(startClockTicks)) startClockTicks = clock - offsetTicks;
      filled.time ||= !Number.isNaN(offsetTicks);
      filled.duration ||= !Number.isNaN(elapsed);

      event.offsetTicks = offsetTicks;
      event.clockTicks = clock;
      event.process = process(row);
      event.pid = pid(row);
      event.tid = tid(row);
      event.operation = operation(row);
      event.path = path(row, event.operation);
      event.result = result(row);
      event.detail = detail(row);
      event.durationTicks = elapsed;
      recorder.record(event);
    },

    finish() {
      const present: Record<TraceField, boolean> = {
        ...filled,
        process: layout.processname >= 0,
        pid: layout.pid >= 0,
        tid: layout.tid >= 0,
        operation: layout.operation >= 0,
        path: layout.path >= 0,
        result: layout.result >= 0,
      };
      const warnings = [...unreadable].map(
        ([title, count]): Phrase =>
          say`${[title]} could not be read in ${counted(count, 'row')}, and is left empty there. A spreadsheet can damage it: use the file as Process Monitor saved it.`,
      );
      return {
        missing: (Object.keys(present) as TraceField[]).filter((name) => !present[name]),
        startUtcMs: null,
        startClockMs: Number.isNaN(startClockTicks) ? null : startClockTicks / ticksPerMs,
        machine: null,
        warnings,
      };
    },
  };
}
