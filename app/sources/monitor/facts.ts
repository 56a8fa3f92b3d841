// What is kept of Monitor's rows: a summary of the site, or one user's history.

import { z } from 'zod';
import { unreadParts } from '../../core/evidence/unread';
import { field } from '../../core/report/value';
import type { Phase } from './visit';
import { phases } from './visit';

const amount = z.number().nullable();
const phasesSchema = z.record(z.enum(phases as [Phase, ...Phase[]]), amount);

/** The medians of some logons. */
const usualSchema = z.object({ count: z.number(), phases: phasesSchema });
export type Usual = z.infer<typeof usualSchema>;

const visitSchema = z.object({
  kind: z.enum(['logon', 'untimed', 'reconnect', 'failure']),
  atMs: z.number(),
  endMs: amount,
  end: z.enum(['logoff', 'disconnect', 'drop']).nullable(),
  user: field('user').nullable(),
  machine: field('host').nullable(),
  hasRestarted: z.boolean(),
  client: field('host').nullable(),
  clientVersion: field('product').nullable(),
  gateway: field('address').nullable(),
  phases: phasesSchema.nullable(),
  reason: field('product').nullable(),
});
export type KeptVisit = z.infer<typeof visitSchema>;

export const outcomeSchema = z.enum(['logon', 'failure', 'drop', 'round-trip']);
export type Outcome = z.infer<typeof outcomeSchema>;

const factorSchema = z.enum([
  'machine',
  'hypervisor',
  'group',
  'catalog',
  'version',
  'clientVersion',
  'gateway',
  'storefront',
  'hour',
]);
export type Factor = z.infer<typeof factorSchema>;

const levelSchema = z.object({ factor: factorSchema, level: field('path') });

/** Of times, these are logarithms. Of failures and drops, they are shares. `low` and `high` are of the gap. */
const gapSchema = z.object({
  count: z.number(),
  inside: z.number(),
  outside: z.number(),
  low: z.number(),
  high: z.number(),
});
export type Gap = z.infer<typeof gapSchema>;

const splitSchema = z.object({ inside: usualSchema, outside: usualSchema });
export type Split = z.infer<typeof splitSchema>;

const suspectSchema = levelSchema.extend(gapSchema.shape).extend({
  isBlamed: z.boolean(),
  alike: z.array(levelSchema),
  /** Of one that is blamed for slow logons. */
  logons: splitSchema.nullable(),
  /** A recent bad case of one that is blamed. */
  example: visitSchema.nullable(),
  /** The day of nearly all its bad cases, if they have one. */
  dayMs: z.number().nullable(),
});
export type Suspect = z.infer<typeof suspectSchema>;

/** `dayMs` is the midnight that begins a day, on the wall clock. */
const changeSchema = gapSchema.extend({ outcome: outcomeSchema, dayMs: z.number(), logons: splitSchema.nullable() });
export type Change = z.infer<typeof changeSchema>;

const siteSchema = z.object({
  logons: usualSchema,
  untimedCount: z.number(),
  /** Those that came up. */
  connectionCount: z.number(),
  dropCount: z.number(),
  roundTrip: z.object({ count: z.number(), medianMs: amount }),
  failures: z.array(z.object({ count: z.number(), userCount: z.number(), latest: visitSchema })),
  outages: z.array(
    z.object({ machine: field('host'), fault: field('product'), count: z.number(), isOpen: z.boolean() }),
  ),
  slowest: z.array(visitSchema),
  userCount: z.number(),
  studies: z.array(z.object({ outcome: outcomeSchema, suspects: z.array(suspectSchema) })),
  days: z.array(
    z.object({ dayMs: z.number(), logons: usualSchema, failureCount: z.number(), connectionCount: z.number() }),
  ),
  changes: z.array(changeSchema),
});
export type SiteSummary = z.infer<typeof siteSchema>;

const userSchema = z.object({
  asked: field('user'),
  /** The history is read only if there is just one. */
  matches: z.array(z.object({ account: field('user'), fullName: field('user').nullable() })),
  visits: z.array(visitSchema),
  roundTrips: z.array(z.tuple([z.number(), z.number()])),
  /** Other users' logons, to set beside the one at `atMs`. */
  peers: z
    .object({
      atMs: z.number(),
      group: field('path').nullable(),
      usual: usualSchema,
      /** On the group's other machines, at about that time. */
      atTheTime: usualSchema,
      onMachine: usualSchema,
    })
    .nullable(),
});
export type UserHistory = z.infer<typeof userSchema>;

export const monitorFacts = z.object({
  fromMs: z.number(),
  untilMs: z.number(),
  timeZone: field('product').min(1).meta({ kind: 'product' }),
  site: siteSchema.nullable(),
  user: userSchema.nullable(),
  unread: unreadParts(
    'The sessions',
    'The connection failures',
    'The disconnects',
    'The machine failures',
    'The round-trip times',
    'The other users’ logons',
  ),
});
export type MonitorFacts = z.infer<typeof monitorFacts>;
export type Part = NonNullable<NonNullable<MonitorFacts['unread']>[number]['what']>;
