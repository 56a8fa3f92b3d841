import { FileError } from '../../core/errors';
import type { Caveat } from '../../core/evidence/caveat';
import { interned, type TableWriter } from '../../core/evidence/table';
import { counted, percent, say } from '../../core/report/phrase';
import type { Measure } from './facts';
import type { CounterName, Meaning } from './names';
import type { CounterColumn } from './table';

/** A counter as it is being read. */
export interface Tally extends Meaning {
  sum: number;
  count: number;
  max: number;
  /** One for each row of its track, if its course is kept. */
  values: Float32Array | null;
  /** For a process, its program. */
  partOf: Tally | null;
  /** Its object, instance and counter in the table. */
  ids: [number, number, number];
}

/** What one file, or one series of exports, holds about one host. */
export interface Track {
  host: string;
  hostId: number;
  group: string | null;
  file: string;
  fileNumbers: Set<number>;
  timeZone: string;
  timesMs: number[];
  counters: Map<string, Tally>;
  programs: Map<string, Tally>;
  /** For each row, the sum of the single processors' CPU, and how many those were. */
  cores: { sums: number[]; counts: number[] };
  keptCounts: Map<string | null, number>;
}

/** Gives one file's readers the means to record it. */
export interface Recorder {
  /** With `acrossFiles`, each file holds a moment, and the track goes on in the next. */
  track(host: string, timeZone: string, more?: { acrossFiles?: boolean; group?: string | null }): Track;
  tally(track: Track, name: CounterName, meaning: Meaning): Tally;
  /** The values that are added next are of this time. */
  moveTo(track: Track, atMs: number): void;
  add(track: Track, tally: Tally, value: number): void;
  /** Says what was left out. If the file's numbers are spoilt, it throws `FileError`. */
  finish(rowCount: number): Caveat[];
  /** Whether every digit of a value will be seen. */
  isKept: boolean;
}

/** The course of this many counters of a host is kept, for each measure and for all those of none. */
export const mostCourses = 16;

/** A host has one of these for each guest or disk, and only at the end is it known which are the worst. */
export const contested: (Measure | null)[] = ['ready', 'disk-latency'];
const mostContestants = 1000;

/** A CPU above its nominal speed passes 100%, but none comes near this. */
const mostPercent = 1000;
const percentages: (Measure | null)[] = ['cpu', 'hypervisor-cpu', 'privileged', 'memory'];

function newTally(meaning: Meaning, isKept: boolean, ids: Tally['ids']): Tally {
  const { label, measure, scale, isCore } = meaning;
  return {
    label,
    measure,
    scale,
    isCore,
    sum: 0,
    count: 0,
    max: -Infinity,
    values: isKept ? new Float32Array(0) : null,
    partOf: null,
    ids,
  };
}

function valuesUpTo(tally: Tally, row: number): Float32Array {
  const values = tally.values as Float32Array;
  if (row < values.length) return values;
  tally.values = new Float32Array(Math.max(64, 2 * row)).fill(Number.NaN);
  tally.values.set(values);
  return tally.values;
}

/** Without a writer, no rows are kept. */
export function createRecorders(writer: TableWriter<CounterColumn> | null) {
  const isKept = writer !== null;
  const idsOf = (column: CounterColumn) => (writer ? interned(writer.dictionary(column)) : () => 0);
  const [hostId, objectId, instanceId, counterId] = [
    idsOf('host'),
    idsOf('object'),
    idsOf('instance'),
    idsOf('counter'),
  ];
  const tracks = new Map<string, Track>();
  const row: number[] = new Array(9).fill(0.5);
  let [count, firstMs] = [0, Number.NaN];

  function store(track: Track, { ids }: Tally, value: number, fileNumber: number): void {
    const atMs = track.timesMs.at(-1) as number;
    if (count === 0) firstMs = atMs;
    // In the order of the table's columns.
    row[0] = ++count;
    row[1] = atMs - firstMs;
    row[2] = Math.round(1000 * atMs);
    row[3] = track.hostId;
    row[4] = ids[0];
    row[5] = ids[1];
    row[6] = ids[2];
    row[7] = value;
    row[8] = fileNumber;
    writer?.append(row);
  }

  let impossible = { count: 0, value: 0, label: '' };

  const recorderFor = (fileNumber: number, file: string): Recorder => ({
    isKept,

    finish(rowCount) {
      const { count: cells, value, label } = impossible;
      impossible = { count: 0, value: 0, label: '' };
      if (cells === 0) return [];
      if (cells < rowCount / 10) return [say`Left out ${counted(cells, 'value')} of over ${percent(mostPercent)}.`];
      throw new FileError(
        `its column ${label} holds ${value.toPrecision(3)}, which cannot be a percentage. A spreadsheet that took the decimal points for thousands has damaged the numbers. Use the original file`,
      );
    },

    track(host, timeZone, { acrossFiles = false, group = null } = {}) {
      const key = `${acrossFiles ? '' : `${fileNumber} ${group}`} ${host.toLowerCase()}`;
      const track = tracks.get(key) ?? {
        host,
        hostId: hostId(host),
        group,
        file: acrossFiles ? '' : file,
        fileNumbers: new Set(),
        timeZone,
        timesMs: [],
        counters: new Map(),
        programs: new Map(),
        cores: { sums: [], counts: [] },
        keptCounts: new Map(),
      };
      tracks.set(key, track);
      track.fileNumbers.add(fileNumber);
      return track;
    },

    tally(track, name, meaning) {
      const known = track.counters.get(meaning.label);
      if (known) return known;
      const { measure, process } = meaning;
      const keptCount = track.keptCounts.get(measure) ?? 0;
      const keepsCourse = !process && keptCount < (contested.includes(measure) ? mostContestants : mostCourses);
      track.keptCounts.set(measure, keptCount + Number(keepsCourse));
      const tally = newTally(meaning, keepsCourse, [
        objectId(name.object),
        instanceId(name.instance),
        counterId(name.counter),
      ]);
      if (process) {
        tally.partOf =
          track.programs.get(process) ?? newTally({ label: process, measure: null, scale: 1 }, true, tally.ids);
        track.programs.set(process, tally.partOf);
      }
      track.counters.set(meaning.label, tally);
      return tally;
    },

    moveTo({ timesMs }, atMs) {
      timesMs.push(atMs);
    },

    add(track, tally, value) {
      if (isKept) store(track, tally, value, fileNumber);
      // No measure can be below zero, so that is a reading that failed.
      if (value < 0 && tally.measure) return;
      if (value > mostPercent && percentages.includes(tally.measure)) {
        impossible = { count: impossible.count + 1, value, label: tally.label };
        return;
      }
      const at = track.timesMs.length - 1;
      tally.sum += value;
      tally.count++;
      if (value > tally.max) tally.max = value;
      if (tally.values) valuesUpTo(tally, at)[at] = value;
      if (tally.isCore) {
        track.cores.sums[at] = (track.cores.sums[at] ?? 0) + value;
        track.cores.counts[at] = (track.cores.counts[at] ?? 0) + 1;
      }
      if (tally.partOf) {
        const totals = valuesUpTo(tally.partOf, at);
        totals[at] = (totals[at] || 0) + value;
        tally.partOf.sum += value;
      }
    },
  });

  return { tracks, recorderFor };
}
