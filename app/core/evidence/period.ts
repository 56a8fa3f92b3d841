import { z } from 'zod';

/** The part of some evidence that its figures are taken from. A null leaves that side open. */
export const periodSchema = z.object({
  fromMs: z.number().nullable().default(null),
  untilMs: z.number().nullable().default(null),
  /** From the first hour up to the second, on the evidence's own clock. A night shift runs past midnight. */
  hours: z
    .tuple([z.number().min(0).max(24), z.number().min(0).max(24)])
    .nullable()
    .default(null),
  weekdaysOnly: z.boolean().default(false),
});
export type Period = z.infer<typeof periodSchema>;

export const wholePeriod: Period = { fromMs: null, untilMs: null, hours: null, weekdaysOnly: false };
export const businessHours: [number, number] = [8, 16];

export const isWhole = ({ fromMs, untilMs, hours, weekdaysOnly }: Period): boolean =>
  fromMs === null && untilMs === null && hours === null && !weekdaysOnly;

export const [hourMs, dayMs] = [3_600_000, 86_400_000];

/** 1 January 1970 was a Thursday. */
export const isWeekend = (wallMs: number): boolean => (Math.floor(wallMs / dayMs) + 3) % 7 >= 5;

/** `wallMs` is the same moment on the local clock, counted as if that were UTC. */
export function isDuring({ fromMs, untilMs, hours, weekdaysOnly }: Period, utcMs: number, wallMs: number): boolean {
  if (utcMs < (fromMs ?? -Infinity) || utcMs >= (untilMs ?? Infinity) || (weekdaysOnly && isWeekend(wallMs)))
    return false;
  if (!hours) return true;
  const [hour, [from, to]] = [(wallMs % dayMs) / hourMs, hours];
  return from <= to ? hour >= from && hour < to : hour >= from || hour < to;
}

/** Whole days, rounded down. NaN unless both moments are known. */
export const daysBetween = (from: string | null | undefined, until: string | null | undefined): number =>
  Math.floor((Date.parse(until ?? '') - Date.parse(from ?? '')) / dayMs);
