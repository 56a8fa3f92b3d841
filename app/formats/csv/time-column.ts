import { settingHints } from '../../core/evidence/open-settings';
import { product, say } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { InputFile } from '../../core/sources/input-file';
import type { ReadOptions } from '../../core/sources/reader';
import {
  type Clock,
  clockIn,
  type DateOrder,
  readSerialTime,
  readWrittenTime,
  repeatOf,
  utcMsOf,
  type WrittenTime,
} from '../text/dates';
import { type ScannedRow, scanCsv } from './scanner';

/** Reads the times of one file, all in one order of day and month. */
export interface TimeColumn {
  zone: string;
  /** NaN for text that is no time. */
  utcMsOf(text: string): number;
  /** The smallest unit that the first time gives. */
  stepMs(): number;
  /** Null unless the dates could be read either way. */
  openOrder(): DateOrder | null;
  assumptions(): Phrase[];
}

/** Seconds or milliseconds since 1970, from 2001 to 2065. */
export function epochMsOf(text: string): number {
  if (!/^[12]\d{9}(\d{3})?(\.\d+)?$/.test(text)) return Number.NaN;
  return Number(text) < 1e11 ? 1000 * Number(text) : Number(text);
}

export const isTime = (text: string): boolean => epochMsOf(text) > 0 || readWrittenTime(text) !== null;

const writtenIn = (text: string): WrittenTime | null => readWrittenTime(text) ?? readSerialTime(text);

/** Gives `take` each row's time from the start of the file, until it has seen enough. */
async function readAhead(
  file: InputFile,
  delimiter: string,
  textOf: (row: ScannedRow) => string,
  take: (written: WrittenTime) => 'enough' | 'more',
): Promise<void> {
  let isEnough = false;
  async function* untilEnough(): AsyncGenerator<Buffer> {
    for await (const piece of file.pieces()) {
      yield piece;
      if (isEnough) return;
    }
  }
  await scanCsv(untilEnough(), delimiter, (row) => {
    const written = isEnough ? null : writtenIn(textOf(row));
    isEnough ||= written ? take(written) === 'enough' : epochMsOf(textOf(row)) > 0;
    return true;
  });
}

/** In the hour that comes twice in autumn, a row's time is the one that is nearer to the row before. */
function nearerTo(previousMs: number, utcMs: number, clock: Clock): number {
  const repeatMs = repeatOf(utcMs, clock);
  return Math.abs(repeatMs - previousMs) < Math.abs(utcMs - previousMs) ? repeatMs : utcMs;
}

export async function openTimeColumn(
  file: InputFile,
  delimiter: string,
  textOf: (row: ScannedRow) => string,
  { dateOrder, timeZone, dateOrders }: Pick<ReadOptions, 'dateOrder' | 'timeZone' | 'dateOrders'>,
): Promise<TimeColumn> {
  const clock = clockIn(timeZone);
  const ahead: { first?: WrittenTime; shown?: DateOrder } = {};
  await readAhead(file, delimiter, textOf, (written) => {
    ahead.first ??= written;
    if (written.order === null) return 'more';
    ahead.shown = written.order;
    if (written.mark) dateOrders?.shown.set(written.mark, written.order);
    return 'enough';
  });
  const { first, shown } = ahead;
  const ofOthers = dateOrders?.shown.get(first?.mark ?? '');
  const openOrder = (): DateOrder | null => (first && !shown ? (dateOrder ?? ofOthers ?? first.usualOrder) : null);
  const order = shown ?? openOrder();
  if (first?.mark && order && !shown && !dateOrder && !ofOthers) dateOrders?.assumed.push([first.mark, order]);

  /** A file that starts in the repeated hour starts in whichever of the two leaves no jump after it. */
  async function startMs(): Promise<number> {
    const early = first?.offsetMinutes === null ? utcMsOf(first, order, clock) : Number.NaN;
    if (Number.isNaN(early) || repeatOf(early, clock) === early) return early;
    const paths = [early, repeatOf(early, clock)].map((atMs) => ({ startMs: atMs, atMs, lengthMs: 0 }));
    await readAhead(file, delimiter, textOf, (written) => {
      const utcMs = utcMsOf(written, order, clock);
      if (Number.isNaN(utcMs)) return 'more';
      for (const path of paths) {
        const atMs = nearerTo(path.atMs, utcMs, clock);
        Object.assign(path, { atMs, lengthMs: path.lengthMs + Math.abs(atMs - path.atMs) });
      }
      return repeatOf(utcMs, clock) === utcMs ? 'enough' : 'more';
    });
    return paths.sort((a, b) => a.lengthMs - b.lengthMs)[0]?.startMs ?? early;
  }

  let [lastText, lastMs, previousMs] = ['', Number.NaN, await startMs()];
  return {
    zone: clock.zone,
    openOrder,
    stepMs: () => first?.stepMs ?? 0,

    utcMsOf(text) {
      if (text === lastText) return lastMs;
      const written = writtenIn(text);
      [lastText, lastMs] = [text, written ? utcMsOf(written, order, clock) : epochMsOf(text)];
      if (written?.offsetMinutes === null && lastMs) previousMs = lastMs = nearerTo(previousMs, lastMs, clock);
      return lastMs;
    },

    assumptions: () => [
      ...(openOrder() && !dateOrder && !ofOthers
        ? [
            [
              `Its dates do not show which comes first, so they were read with the ${openOrder() === 'dmy' ? 'day' : 'month'} first. ${settingHints.dateOrder}`,
            ],
          ]
        : []),
      ...(first?.offsetMinutes === null && !timeZone
        ? [say`Its times name no zone, and were taken as ${product(clock.zone)}. ${[settingHints.timeZone]}`]
        : []),
    ],
  };
}
