import { FileError } from '../../core/errors';
import { interned, type Query, type TableWriter } from '../../core/evidence/table';
import type { TraceRecorder } from '../../formats/procmon/events';
import { ticksPerMs } from '../../formats/procmon/events';
import { containerOf, createLocations } from './location';
import { classOf, eventClasses, namesItem } from './operations';
import type { TraceColumn } from './table';

function doubled(ids: Int32Array): Int32Array<ArrayBuffer> {
  const longer = new Int32Array(2 * ids.length);
  longer.set(ids);
  return longer;
}

const withoutExe = (name: string): string => name.toLowerCase().replace(/\.exe$/, '');

export interface Recorder extends TraceRecorder {
  /** These two are `path` in its steps, for a thread that has found the containers already. */
  location(container: string): number;
  pathIn(location: number, text: string): number;
  finish(): Query;
}

/** With `onlyProcess`, a name or a PID, other events are left out, and those kept keep their numbers and offsets. */
export function createRecorder(writer: TableWriter<TraceColumn>, onlyProcess: string | null): Recorder {
  const [paths, details] = [writer.dictionary('path'), writer.dictionary('detail')];
  for (const name of eventClasses) writer.dictionary('class').add(name);
  const classId = (operation: string): number => eventClasses.indexOf(classOf(operation)) + 1;
  const locations = createLocations();

  // These are indexed by id.
  const classIds = [classId('')];
  const pathRoles = [1];
  let locationIds = new Int32Array(1024);
  const isChosen = [false];

  const onlyPid = /^\d+$/.test(onlyProcess ?? '') ? Number(onlyProcess) : null;
  const row: number[] = new Array(13).fill(0.5);
  let [count, keptCount] = [0, 0];

  function pathIn(location: number, text: string): number {
    const id = paths.add(text);
    if (id === locationIds.length) locationIds = doubled(locationIds);
    locationIds[id] = location;
    return id;
  }

  return {
    process: interned(writer.dictionary('process'), (name, id) => {
      isChosen[id] = onlyProcess !== null && withoutExe(name) === withoutExe(onlyProcess);
    }),
    operation: interned(writer.dictionary('operation'), (name, id) => {
      classIds[id] = classId(name);
      pathRoles[id] = Number(namesItem(name));
    }),
    result: interned(writer.dictionary('result')),
    detail: details.add,
    pathRole: (operation) => pathRoles[operation] as number,

    location: locations.idOf,
    pathIn,
    path: (text, operation) =>
      pathIn(text === '' ? 0 : locations.idOf(containerOf(text, pathRoles[operation] === 1)), text),

    record(event) {
      count++;
      if (onlyProcess !== null && event.pid !== onlyPid && !isChosen[event.process]) return;
      keptCount++;
      // In the order of the table's columns.
      row[0] = count;
      row[1] = event.offsetTicks / ticksPerMs;
      row[2] = event.process;
      row[3] = event.pid;
      row[4] = event.tid;
      row[5] = event.operation;
      row[6] = event.durationTicks / ticksPerMs;
      row[7] = event.path;
      row[8] = event.result;
      row[9] = event.detail;
      row[10] = classIds[event.operation] as number;
      row[11] = locationIds[event.path] as number;
      row[12] = event.clockTicks / ticksPerMs;
      writer.append(row);
    },

    get count() {
      return count;
    },

    finish() {
      if (count > 0 && keptCount === 0) throw new FileError(`none of its events is from the process ${onlyProcess}`);
      for (const text of locations.texts()) writer.dictionary('location').add(text);
      return writer.finish();
    },
  };
}
