import { z } from 'zod';
import { field } from '../../core/report/value';

/** What the diagnostics can make use of. Percentages are 0 to 100, memory is in MB and times are in ms. */
export const measures = [
  'cpu',
  'hypervisor-cpu',
  'users',
  'response',
  'privileged',
  'context-switches',
  'available-memory',
  'memory',
  'disk-latency',
  'ready',
] as const;
export type Measure = (typeof measures)[number];

/** Little-endian 32-bit floats in Base64, with NaN for a gap. As JSON numbers they would take four times the room. */
const packed = z.string().meta({ kind: 'term' });

export const pack = (values: Float32Array): string =>
  Buffer.from(values.buffer, values.byteOffset, values.byteLength).toString('base64');

export function unpack(text: string): Float32Array {
  const values = new Float32Array(Buffer.byteLength(text, 'base64') >> 2);
  Buffer.from(values.buffer).write(text, 'base64');
  return values;
}

const counterSchema = z.object({
  /** Its path without the host, in English if it is a known one; or a process's name. */
  label: field('text'),
  measure: z.enum(measures).nullable(),
  /** What to multiply by to have the measure's unit. */
  scale: z.number(),
  /** Of all its samples. */
  mean: z.number(),
  max: z.number(),
  /** One for each of the log's steps. Null for a counter past the few whose course is kept. */
  means: packed.nullable(),
  /** Null if no step holds more than one sample. */
  peaks: packed.nullable(),
  /**
   * Where steps hold several samples, their means hide how often a limit was passed. `levels` are evenly spaced quantiles
   * of all the samples. `picks` are one sample of each step, and stand in for those when the period is narrowed.
   */
  levels: packed.optional(),
  picks: packed.optional(),
});

/** One host's counters. */
export const counterFacts = z.object({
  host: field('host').nullable(),
  group: field('text').nullable(),
  /** The end of the file's path, whose words tell one variant of a test from another. */
  file: field('path'),
  timeZone: field('product').min(1),
  startMs: z.number(),
  stepMs: z.number(),
  /** The steps that have samples, counted from the start. */
  steps: packed,
  counters: z.array(counterSchema),
  /** The measures that it has a column for, and no value. For disks and guests, one such column is enough. */
  blank: z.array(z.enum(measures)).optional(),
  /** The long stretches in which nothing was logged. */
  holes: z.array(z.object({ fromMs: z.number(), untilMs: z.number() })).optional(),
  /** The CPU of the busiest programs, each with all its processes added up. */
  processes: z.array(counterSchema),
});

export type Counter = z.infer<typeof counterSchema>;
export type CounterFacts = z.infer<typeof counterFacts>;

export function timesOf({ steps, startMs, stepMs }: CounterFacts): number[] {
  const timesMs: number[] = [];
  for (const step of unpack(steps)) timesMs.push(startMs + step * stepMs);
  return timesMs;
}
