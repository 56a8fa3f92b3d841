import type { Side } from '../core/evidence/evidence';
import { freeText } from '../core/report/phrase';
import type { NumericKind, Phrase } from '../core/report/value';
import type { SeriesView, TimeLine } from '../core/report/view';
import { clockIn } from '../formats/text/dates';
import { type Counter, type CounterFacts, type Measure, timesOf, unpack } from '../sources/counter-log/facts';
import { longestCarryMs } from '../sources/counter-log/tracks';

export const measureNames: Record<Measure, [title: string, kind: NumericKind]> = {
  cpu: ['CPU', 'percent'],
  'hypervisor-cpu': ['Hypervisor’s CPU', 'percent'],
  users: ['Users', 'count'],
  response: ['Response time', 'duration'],
  privileged: ['Privileged time', 'percent'],
  'context-switches': ['Context switches a second', 'count'],
  'available-memory': ['Available memory, MB', 'count'],
  memory: ['Memory in use', 'percent'],
  'disk-latency': ['Disk latency', 'duration'],
  ready: ['Ready time', 'percent'],
};

/** The counter that speaks for a measure. */
export const counterFor = ({ counters }: CounterFacts, measure: Measure): Counter | undefined =>
  counters.find((counter) => counter.measure === measure && counter.means !== null);

/** In the measure's unit, with one for each of the log's times. */
export function valuesOf({ means, scale }: Pick<Counter, 'means' | 'scale'>): Float32Array {
  const values = unpack(means ?? '');
  return scale === 1 ? values : values.map((value) => value * scale);
}

/** A host at one time. */
export interface Sample {
  host: string;
  atMs: number;
  /** On the host's clock. */
  wallMs: number;
  value: number;
  /** NaN if it was not logged. */
  users: number;
  /** The host had no CPU left, so its work went on unseen. */
  saturated: boolean;
}

export function samplesOf(facts: CounterFacts, host: string, measure: Measure, saturationPercent: number): Sample[] {
  const none = new Float32Array(0);
  const [values = none, users = none, cpu = none] = [
    measure,
    'users',
    measure === 'hypervisor-cpu' ? measure : 'cpu',
  ].map((one) => {
    const counter = counterFor(facts, one as Measure);
    return counter && valuesOf(counter);
  });
  const clock = clockIn(facts.timeZone);
  const samples: Sample[] = [];
  let [lastUsers, lastUsersMs] = [Number.NaN, 0];
  for (const [i, atMs] of values.length > 0 ? timesOf(facts).entries() : []) {
    if ((users[i] as number) >= 0) [lastUsers, lastUsersMs] = [users[i] as number, atMs];
    const value = values[i] as number;
    if (Number.isNaN(value)) continue;
    const known = atMs - lastUsersMs <= longestCarryMs ? lastUsers : Number.NaN;
    samples.push({
      host,
      atMs,
      wallMs: clock.toWallMs(atMs),
      value,
      users: known,
      saturated: (cpu[i] as number) >= saturationPercent,
    });
  }
  return samples;
}

export interface LogGroup {
  label: Phrase;
  side: Side | null;
  logs: CounterFacts[];
}

/** Four digits are more than a chart shows, and keep a snapshot small. */
const rounded = (value: number): number => (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

function lineOf(
  { label, side, logs }: LogGroup,
  pick: (facts: CounterFacts) => Counter | undefined,
  stepMs: number,
): TimeLine[] {
  const steps = new Map<number, { sum: number; count: number; peak: number; hosts: number; last: CounterFacts }>();
  for (const facts of logs) {
    const counter = pick(facts);
    if (!counter) continue;
    const [means, peaks] = [valuesOf(counter), valuesOf({ ...counter, means: counter.peaks ?? counter.means })];
    const timesMs = timesOf(facts);
    for (let i = 0; i < timesMs.length; i++) {
      if (Number.isNaN(means[i])) continue;
      const key = Math.floor((timesMs[i] as number) / stepMs);
      const step = steps.get(key) ?? { sum: 0, count: 0, peak: -Infinity, hosts: 1, last: facts };
      if (step.count++ === 0) steps.set(key, step);
      step.sum += means[i] as number;
      step.peak = Math.max(step.peak, peaks[i] as number);
      step.hosts += Number(step.last !== facts);
      step.last = facts;
    }
  }
  const sorted = [...steps].sort(([a], [b]) => a - b);
  const line = {
    label,
    side,
    timesMs: sorted.map(([key]) => key * stepMs),
    values: sorted.map(([, { sum, count }]) => rounded(sum / count)),
    hostCounts: sorted.map(([, { hosts }]) => hosts),
    peaks: sorted.some(([, { sum, count, peak }]) => peak > sum / count)
      ? sorted.map(([, { peak }]) => rounded(peak))
      : null,
  };
  return sorted.length > 0 ? [line] : [];
}

const mostPanels = 4;

/** A panel for each of the first measures that the logs have, and then for their other counters. */
export function seriesView(title: string, groups: LogGroup[]): SeriesView {
  const logs = groups.flatMap((group) => group.logs);
  const stepMs = Math.max(1000, ...logs.map((facts) => facts.stepMs));
  const labels = new Set(
    logs.flatMap(({ counters }) => counters.flatMap(({ label, measure, means }) => (means && !measure ? [label] : []))),
  );
  const choices = [
    ...Object.entries(measureNames).map(([measure, [name, kind]]) => ({
      name: [name],
      kind,
      pick: (facts: CounterFacts) => counterFor(facts, measure as Measure),
    })),
    ...[...labels].map((name) => ({
      name: [freeText(name)],
      kind: 'count' as const,
      pick: ({ counters }: CounterFacts) => counters.find(({ label, means }) => means && label === name),
    })),
  ];
  const [{ timeZone, startMs } = { timeZone: 'UTC', startMs: 0 }] = logs;
  return {
    type: 'series',
    title: [title],
    stepMs,
    zoneOffsetMs: clockIn(timeZone).toWallMs(startMs) - startMs,
    panels: choices
      .filter(({ pick }) => logs.some(pick))
      .slice(0, mostPanels)
      .map(({ name, kind, pick }) => ({
        title: name,
        kind,
        lines: groups.flatMap((group) => lineOf(group, pick, stepMs)),
      })),
  };
}
