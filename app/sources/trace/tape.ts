// What a thread records of a range of events, for the trace's own recorder to take in order.

import { blankEvent, type TraceRecorder } from '../../formats/procmon/events';
import { containerOf } from './location';
import { namesItem } from './operations';
import type { Recorder } from './recorder';

/** Each list starts with a stand-in, so that an id is its index and 0 is null. */
export interface Tape {
  processes: string[];
  operations: string[];
  results: string[];
  details: string[];
  paths: string[];
  containers: string[];
  pathContainers: number[];
  events: Float64Array;
}

/** The numbers that `record` writes for an event. */
const width = 10;

export function createTape(mostEvents: number): TraceRecorder & { finish(): Tape } {
  const [processes, operations, results, details, paths] = [[''], [''], [''], [''], ['']];
  const [pathContainers, pathRoles] = [[0], [1]];
  const containers = new Map<string, number>();
  const events = new Float64Array(width * mostEvents);
  let at = 0;
  return {
    process: (name) => processes.push(name) - 1,
    operation(name) {
      pathRoles.push(Number(namesItem(name)));
      return operations.push(name) - 1;
    },
    result: (name) => results.push(name) - 1,
    detail: (text) => details.push(text) - 1,
    path(text, operation) {
      const container = text === '' ? null : containerOf(text, pathRoles[operation] === 1);
      if (container !== null && !containers.has(container)) containers.set(container, containers.size + 1);
      pathContainers.push(container === null ? 0 : Number(containers.get(container)));
      return paths.push(text) - 1;
    },
    pathRole: (operation) => pathRoles[operation] as number,
    record(event) {
      events[at++] = event.offsetTicks;
      events[at++] = event.clockTicks;
      events[at++] = event.pid;
      events[at++] = event.tid;
      events[at++] = event.durationTicks;
      events[at++] = event.process;
      events[at++] = event.operation;
      events[at++] = event.result;
      events[at++] = event.detail;
      events[at++] = event.path;
    },
    get count() {
      return at / width;
    },
    finish: () => ({
      processes,
      operations,
      results,
      details,
      paths,
      containers: ['', ...containers.keys()],
      pathContainers,
      events: events.subarray(0, at),
    }),
  };
}

export function replay(tape: Tape, recorder: Recorder): void {
  const idsOf = (texts: string[], idOf: (text: string, i: number) => number): Int32Array =>
    new Int32Array(texts.length).map((_, i) => i && idOf(texts[i] as string, i));
  const [processes, operations, results, details] = [
    idsOf(tape.processes, recorder.process),
    idsOf(tape.operations, recorder.operation),
    idsOf(tape.results, recorder.result),
    idsOf(tape.details, recorder.detail),
  ];
  const locations = idsOf(tape.containers, recorder.location);
  const paths = idsOf(tape.paths, (text, i) =>
    recorder.pathIn(locations[tape.pathContainers[i] as number] as number, text),
  );

  const [event, { events }] = [blankEvent(), tape];
  for (let at = 0; at < events.length; ) {
    event.offsetTicks = events[at++] as number;
    event.clockTicks = events[at++] as number;
    event.pid = events[at++] as number;
    event.tid = events[at++] as number;
    event.durationTicks = events[at++] as number;
    event.process = processes[events[at++] as number] as number;
    event.operation = operations[events[at++] as number] as number;
    event.result = results[events[at++] as number] as number;
    event.detail = details[events[at++] as number] as number;
    event.path = paths[events[at++] as number] as number;
    recorder.record(event);
  }
}
