import { interned, type RowChoice, type TableWriter } from '../../core/evidence/table';
import type { RecordEvent } from '../../formats/windows-events/event';
import { mayBeCitrixEvent } from './citrix-events';
import { wantedData } from './logon/wanted';
import { type EventColumn, eventTable } from './table';

const repeating = ['provider', 'computer', 'channel', 'user_sid'] as const;
const varied = ['data', 'message', 'activity_id'] as const;
type TextColumn = (typeof repeating | typeof varied)[number];

/** Rows that another thread has recorded, one after another, with the texts that their ids stand for. */
export interface RecordedRows {
  rows: Float64Array;
  texts: Partial<Record<EventColumn, string[]>>;
}

export interface Recorder {
  /** Records the events of the file with that number. */
  recorderFor(fileNumber: number): RecordEvent;
  take(recorded: RecordedRows): void;
}

/** It holds the fields only of events that a rule could use or that are looked at later, and most are never decoded. */
export function createRecorder(
  writer: Omit<TableWriter<EventColumn>, 'finish'>,
  lookedAt: RowChoice[] | 'all',
): Recorder {
  const chosen = (column: EventColumn): Set<number> =>
    new Set(lookedAt === 'all' ? [] : lookedAt.flatMap((choice) => choice[column] ?? []));
  const [levels, ids] = [chosen('level'), chosen('event_id')];

  /** For text that is too varied to remember. */
  function unlessSameAsLast(column: EventColumn): (text: string) => number {
    const dictionary = writer.dictionary(column);
    let [lastText, lastId] = ['', 0];
    return (text) => {
      if (text === '') return 0;
      if (text !== lastText) [lastText, lastId] = [text, dictionary.add(text)];
      return lastId;
    };
  }
  const idOf = Object.fromEntries([
    ...repeating.map((column) => [column, interned(writer.dictionary(column))]),
    ...varied.map((column) => [column, unlessSameAsLast(column)]),
  ]) as Record<TextColumn, (text: string) => number>;

  let count = 0;
  return {
    // In the order of the table's columns. The offsets are known only when every file has been read.
    recorderFor: (fileNumber) => (event, readData) => {
      const isWhole = lookedAt === 'all' || levels.has(event.level) || ids.has(event.id) || mayBeCitrixEvent(event);
      const json = isWhole ? readData() : wantedData(event, readData);
      writer.append([
        ++count,
        0,
        event.timeUs,
        idOf.provider(event.provider),
        event.id,
        idOf.data(json),
        event.level,
        idOf.computer(event.computer),
        idOf.channel(event.channel),
        idOf.message(event.message),
        idOf.user_sid(event.userSid),
        idOf.activity_id(event.activityId),
        event.pid,
        event.tid,
        event.recordId,
        fileNumber,
      ]);
    },

    take({ rows, texts }) {
      const ownIds = Object.keys(eventTable.columns).map((name) => {
        const given = texts[name as TextColumn];
        return given && [0, ...given.map((text) => idOf[name as TextColumn](text))];
      });
      const row: number[] = new Array(ownIds.length).fill(0.5);
      for (let at = 0; at < rows.length; ) {
        for (let i = 0; i < row.length; i++, at++) row[i] = ownIds[i]?.[rows[at] as number] ?? (rows[at] as number);
        row[0] = ++count;
        writer.append(row);
      }
    },
  };
}
