import { z } from 'zod';
import { jumpSchema } from '../evidence/table';
import type { Basis } from '../judging/basis';
import { phraseSchema, textValueSchema, valueSchema } from './value';

export const outcomeSchema = z.enum(['problem', 'ok', 'not-applicable', 'unknown']);
export const severitySchema = z.enum(['warning', 'critical']);

/** Only an id and values: the words and the script come from the app's own files, never from a snapshot. */
export const remedyCallSchema = z.object({ id: z.string(), parameters: z.record(z.string(), valueSchema) });

/** The place in a file that a finding is about, and what would be right there. */
const codeSchema = z.object({
  file: textValueSchema,
  line: z.number().nullable(),
  excerpt: textValueSchema.nullable(),
  corrected: textValueSchema.nullable(),
});
export type Code = z.infer<typeof codeSchema>;

/** A run that takes a finding further. It names probes by id, and a front end runs only those that read. */
const followUpSchema = z.object({
  title: phraseSchema,
  probes: z.array(z.string()),
  /** Null for the finding's own origin. */
  host: textValueSchema.nullable(),
  parameters: z.record(z.string(), textValueSchema),
});
export type FollowUp = z.infer<typeof followUpSchema>;

export const findingSchema = z.object({
  id: z.string(),
  diagnostic: z.string(),
  /** Null for a finding about a comparison. */
  origin: z.string().nullable(),
  subject: textValueSchema.nullable(),
  /** The check's short name and short result, for the host grid. */
  check: phraseSchema,
  brief: phraseSchema,
  outcome: outcomeSchema,
  severity: severitySchema.nullable(),
  title: phraseSchema,
  reason: phraseSchema.nullable(),
  nextStep: phraseSchema.nullable(),
  remedy: remedyCallSchema.nullable(),
  /** What an `ok` rests on. */
  basis: phraseSchema.optional(),
  /** It is neither good news nor bad: an `ok` that only informs, or an `unknown` in which no problem can hide. */
  isAside: z.literal(true).optional(),
  /** Of a problem in a check that is repeated. A `cause` explains another problem, and is not counted beside it. */
  standing: z.enum(['new', 'accepted', 'cause']).optional(),
  jump: jumpSchema.nullable().default(null),
  code: codeSchema.optional(),
  followUps: z.array(followUpSchema).optional(),
  /** The time that the problem cost, which orders problems that are equally severe. */
  costMs: z.number().default(0),
  /** When it began, in UTC, where each time is a problem of its own. */
  atMs: z.number().optional(),
  /** The load at which a problem shows, or up to which an all-clear holds. */
  reach: z.number().optional(),
});

export type Outcome = z.infer<typeof outcomeSchema>;
export type Severity = z.infer<typeof severitySchema>;
export type RemedyCall = z.infer<typeof remedyCallSchema>;
export type Finding = z.infer<typeof findingSchema>;

type Given<Key extends keyof Finding> = { [K in Key]: NonNullable<Finding[K]> };

/** What a diagnostic concludes. The type demands a remedy of a problem, a way forward of an unknown, and grounds of an all-clear. */
export type Conclusion = Given<'brief' | 'title'> &
  Partial<Given<'reason' | 'nextStep'>> &
  (
    | ({ outcome: 'problem' } & Given<'severity' | 'remedy'>)
    | ({ outcome: 'unknown' } & Given<'reason' | 'nextStep'> & Pick<Finding, 'isAside'>)
    | (({ outcome: 'ok'; basis: Basis } | { outcome: 'ok'; isAside: true } | { outcome: 'not-applicable' }) &
        Partial<Given<'remedy'>>)
  );

export type FindingDraft = Given<'id' | 'check'> &
  Partial<Given<'subject' | 'jump' | 'code' | 'costMs' | 'atMs' | 'reach' | 'followUps'>> &
  Conclusion;

/** The id of the finding that stands in for a diagnostic whose evidence failed. */
export const notCheckedId = 'not-checked';

/** A finding's outcome, with a problem replaced by its severity. The most urgent comes first. */
const statuses = ['critical', 'warning', 'unknown', 'ok', 'note', 'not-applicable'] as const;
export const statusSchema = z.enum(statuses);
export type Status = (typeof statuses)[number];

export function statusOf({
  outcome,
  severity,
  isAside,
}: Pick<Finding, 'outcome' | 'isAside'> & Partial<Pick<Finding, 'severity'>>): Status {
  if (outcome === 'problem') return severity ?? 'warning';
  return outcome === 'ok' && isAside ? 'note' : outcome;
}

/** Lower is more urgent. */
export function urgency(of: Finding | Status): number {
  return statuses.indexOf(typeof of === 'string' ? of : of.isAside ? 'note' : statusOf(of));
}

/** A check that was not made, and in which a problem could hide. */
export const isGap = ({ outcome, isAside }: Finding): boolean => outcome === 'unknown' && !isAside;

export function byUrgency(a: Finding, b: Finding): number {
  const rank = (one: Finding): number => (one.standing === 'accepted' ? urgency('unknown') : urgency(one));
  return rank(a) - rank(b) || b.costMs - a.costMs;
}

/** "StoreWeb/web.config:12". */
export const placeOf = ({ file, line }: Code): string => (line === null ? file.value : `${file.value}:${line}`);
