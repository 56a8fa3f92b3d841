// Puts each host's samples on a grid of even steps, no finer than a snapshot can afford.
import { isDuring, type Period } from '../../core/evidence/period';
import { sortedMagnitudes } from '../../core/statistics/sorted';
import { median, sum } from '../../core/statistics/summary';
import { clockIn } from '../../formats/text/dates';
import { type Counter, type CounterFacts, type Measure, measures, pack, timesOf, unpack } from './facts';
import { rankOf } from './names';
import { contested, type Tally, type Track } from './recorder';

const stepsMs = [1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 180, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400].map(
  (seconds) => 1000 * seconds,
);

/** For one import: ten hosts' five counters by the minute for a fortnight fit, and more are averaged over longer steps. */
const mostPoints = 1_050_000;
const [mostPerCounter, leastPerCounter] = [50_000, 336];
const mostPrograms = 15;
const [leastHoleSteps, mostHoles] = [10, 1000];

const isKept = ({ values, sum: total, count }: Tally): boolean => values !== null && count + total !== 0;

const highest = (values: Float32Array): number =>
  values.reduce((most, value) => (Number.isNaN(value) ? most : Math.max(most, value)), -Infinity);

function stepFor(sortedMs: number[], points: number): number {
  const intervals = sortedMs
    .slice(1, 2000)
    .map((atMs, i) => atMs - (sortedMs[i] as number))
    .filter((interval) => interval > 0);
  const nativeMs = median(intervals) || 60_000;
  const neededMs = Math.max(
    0.9 * nativeMs,
    (nativeMs * sortedMs.length) / points,
    ((sortedMs.at(-1) ?? 0) - (sortedMs[0] ?? 0)) / 2 ** 24,
  );
  return stepsMs.find((step) => step >= neededMs) ?? 86_400_000;
}

/** `places` gives each row's place among the steps that have samples. */
function courseOf(values: Float32Array, places: Uint32Array, size: number): Pick<Counter, 'means' | 'peaks'> {
  const [sums, counts, peaks] = [
    new Float64Array(size),
    new Uint32Array(size),
    new Float32Array(size).fill(Number.NaN),
  ];
  let isAveraged = false;
  const rows = Math.min(values.length, places.length);
  for (let row = 0; row < rows; row++) {
    const value = values[row] as number;
    const at = places[row] as number;
    if (Number.isNaN(value)) continue;
    (sums[at] as number) += value;
    if (++(counts[at] as number) > 1) isAveraged = true;
    peaks[at] = counts[at] === 1 ? value : Math.max(value, peaks[at] as number);
  }
  const means = new Float32Array(size).map((_, at) => (sums[at] as number) / (counts[at] as number));
  return { means: pack(means), peaks: isAveraged ? pack(peaks) : null };
}

const levelCount = 200;

/** Each pick is at another place in its step, by the golden ratio, so that a load that comes round regularly is not missed. */
function spreadOf(values: Float32Array, places: Uint32Array, size: number): Pick<Counter, 'levels' | 'picks'> {
  const rows = Math.min(values.length, places.length);
  const [left, picks] = [new Uint32Array(size), new Float32Array(size).fill(Number.NaN)];
  for (let row = 0; row < rows; row++) (left[places[row] as number] as number) += Number(!Number.isNaN(values[row]));
  left.set(left.map((count, at) => count * ((at * 0.618_034) % 1) + 1));
  for (let row = 0; row < rows; row++) {
    const at = places[row] as number;
    if (!Number.isNaN(values[row]) && left[at] && --(left[at] as number) === 0) picks[at] = values[row] as number;
  }
  const sorted = sortedMagnitudes(values.subarray(0, rows));
  const count = sorted.findLastIndex((value) => !Number.isNaN(value)) + 1;
  const levels = new Float32Array(levelCount).map(
    (_, i) => sorted[Math.floor((count * (i + 0.5)) / levelCount)] as number,
  );
  return { levels: pack(levels), picks: pack(picks) };
}

const unlimited: Counter['measure'][] = [null, 'users', 'response', 'context-switches'];

const busiest = ({ programs }: Track): Tally[] =>
  [...programs.values()]
    .filter(isKept)
    .sort((a, b) => b.sum - a.sum)
    .slice(0, mostPrograms);

type Measured = Pick<Counter, 'measure'>;

function blankAmong(all: Measured[], filled: Measured[]): Measure[] {
  const has = (some: Measured[], wanted: Measure): boolean => some.some(({ measure }) => measure === wanted);
  return measures.filter((wanted) => has(all, wanted) && !has(filled, wanted));
}

function holesIn(sortedMs: number[], stepMs: number): CounterFacts['holes'] {
  const holes = [];
  for (let i = 1; i < sortedMs.length && holes.length < mostHoles; i++) {
    const [fromMs, untilMs] = [sortedMs[i - 1] as number, sortedMs[i] as number];
    if (untilMs - fromMs > leastHoleSteps * stepMs) holes.push({ fromMs, untilMs });
  }
  return holes;
}

function digest(track: Track, points: number): CounterFacts {
  const { timesMs } = track;
  const isRising = timesMs.every((atMs, i) => i === 0 || atMs > (timesMs[i - 1] as number));
  const sortedMs = isRising ? timesMs : [...new Set(timesMs)].sort((a, b) => a - b);
  const stepMs = stepFor(sortedMs, points);
  const startMs = Math.floor((sortedMs[0] ?? 0) / stepMs) * stepMs;
  const stepOf = (atMs: number): number => Math.floor((atMs - startMs) / stepMs);
  const steps: number[] = [];
  for (const atMs of sortedMs) if (stepOf(atMs) !== steps[steps.length - 1]) steps.push(stepOf(atMs));
  const placeByStep = new Map(steps.map((step, place) => [step, place]));
  const places = new Uint32Array(timesMs.length);
  for (let row = 0; row < places.length; row++) places[row] = placeByStep.get(stepOf(timesMs[row] as number)) as number;

  function counterOf({ label, measure, scale, sum: total, count, max, values }: Tally): Counter {
    const course = values ? courseOf(values, places, placeByStep.size) : { means: null, peaks: null };
    const spread = values && course.peaks && !unlimited.includes(measure) && spreadOf(values, places, placeByStep.size);
    return { label, measure, scale, mean: total / count, max, ...course, ...spread };
  }
  const tallies = [...track.counters.values()];
  const counters = tallies.filter(({ count }) => count > 0);
  const programs = busiest(track);
  // A program that is not running uses nothing, in any row that has some process's CPU.
  const hasProcesses =
    programs.length > 0 ? timesMs.map((_, row) => programs.some(({ values }) => (values?.[row] as number) >= 0)) : [];
  const processes = programs.map((program) => {
    const values = Float32Array.from(hasProcesses, (has, row) => (has ? program.values?.[row] || 0 : Number.NaN));
    return counterOf({
      ...program,
      values,
      count: hasProcesses.filter(Boolean).length,
      max: highest(values),
    });
  });
  const rank = ({ label, measure }: Tally): number => (measure ? rankOf(label) : Number.MAX_SAFE_INTEGER);
  const ranks = new Map(counters.map((counter) => [counter, rank(counter)]));
  return {
    host: track.host || null,
    group: track.group,
    file: track.file,
    timeZone: track.timeZone,
    startMs,
    stepMs,
    steps: pack(new Float32Array(steps)),
    counters: counters.sort((a, b) => Number(ranks.get(a)) - Number(ranks.get(b))).map(counterOf),
    blank: [
      ...blankAmong(tallies, counters),
      ...contested.flatMap(
        (wanted) => tallies.find(({ measure, count }) => measure === wanted && count === 0)?.measure ?? [],
      ),
    ],
    holes: holesIn(sortedMs, stepMs),
    processes,
  };
}

export function summariseTracks(tracks: Track[]): CounterFacts[] {
  const courses = sum(
    tracks.map((track) => [...track.counters.values()].filter(isKept).length + busiest(track).length),
  );
  const points = Math.min(mostPerCounter, Math.max(leastPerCounter, mostPoints / courses));
  return tracks.map((track) => digest(track, points));
}

/** A counter whose course was not kept has no mean for part of the time, and is left out. */
export function countersDuring(facts: CounterFacts, period: Period): CounterFacts {
  const clock = clockIn(facts.timeZone);
  const isWanted = (atMs: number): boolean => isDuring(period, atMs, clock.toWallMs(atMs));
  const wanted = timesOf(facts).map(isWanted);
  const holes = facts.holes?.filter(({ fromMs, untilMs }) => isWanted((fromMs + untilMs) / 2));
  if (wanted.every(Boolean)) return { ...facts, holes };
  const part = (packed: string): Float32Array => unpack(packed).filter((_, i) => wanted[i]);
  function narrowed(counter: Counter): Counter[] {
    const [means, peaks] = [part(counter.means ?? ''), counter.peaks === null ? null : part(counter.peaks)];
    const given = means.filter((value) => !Number.isNaN(value));
    const max = highest(peaks ?? means);
    const mean = given.reduce((total, value) => total + value, 0) / given.length;
    const spread = { levels: undefined, picks: counter.picks && pack(part(counter.picks)) };
    return given.length > 0
      ? [{ ...counter, mean, max, means: pack(means), peaks: peaks && pack(peaks), ...spread }]
      : [];
  }
  const counters = facts.counters.flatMap(narrowed);
  return {
    ...facts,
    steps: pack(part(facts.steps)),
    holes,
    counters,
    blank: [...(facts.blank ?? []), ...blankAmong(facts.counters, counters)],
    processes: facts.processes.flatMap(narrowed),
  };
}
