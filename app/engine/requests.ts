import { z } from 'zod';
import { mappingSchema } from '../core/evidence/mapping';
import { periodSchema } from '../core/evidence/period';

export const defaultTimeoutS = 120;
export const timeoutSchema = z.number().positive().max(86_400);

export const [defaultParallel, mostParallel] = [16, 128];
export const parallelSchema = z.int().min(1).max(mostParallel);

export const winrmSettingsSchema = z.object({
  authentication: z.enum(['Kerberos', 'Negotiate']).default('Kerberos'),
  https: z.boolean().default(false),
  port: z.int().min(1).max(65_535).nullable().default(null),
  user: z.string().min(1).nullable().default(null),
});

export const probeChoiceSchema = z.object({
  probes: z.array(z.string()).default([]),
  parameters: z.record(z.string(), z.string()).default({}),
  /** To probes whose effect is `writes` or `load`. */
  consent: z.boolean().default(false),
});

const inputSchema = z.object({
  hosts: z.array(z.string()).default([]),
  paths: z.array(z.string()).default([]),
  pasted: z.string().nullable().default(null),
});

/** Probing, reading files and comparing are all this one request. It names probes by id, and never carries code. */
export const runRequestSchema = probeChoiceSchema.extend({
  inputs: z.union([
    z.strictObject({ all: inputSchema }),
    z.strictObject({ baseline: inputSchema, candidate: inputSchema }),
  ]),
  /** Hosts that are known to be off. They are counted, and not probed. */
  switchedOff: z.array(z.string()).default([]),
  thresholds: z.record(z.string(), z.number()).default({}),
  timeoutS: timeoutSchema.default(defaultTimeoutS),
  /** The most hosts that are probed at once. */
  parallel: parallelSchema.default(defaultParallel),
  winrm: winrmSettingsSchema.prefault({}),
  /** The WinRM user of each host that does not take the one in `winrm`. */
  hostUsers: z.record(z.string(), z.string().min(1)).default({}),
  /** By account. They last for this run alone. */
  passwords: z.record(z.string(), z.string()).default({}),
  encoding: z.string().nullable().default(null),
  keepTables: z.boolean().default(true),
  /** A large table that the findings do not need is filled only when it is first looked at. */
  deferTables: z.boolean().default(false),
  /** A name or a PID: only its trace events are read. */
  process: z.string().min(1).nullable().default(null),
  timeZone: z.string().nullable().default(null),
  dateOrder: z.enum(['dmy', 'mdy']).nullable().default(null),
  mappings: z.array(mappingSchema).default([]),
  /** These four choose the period that the figures are taken from. */
  from: z.string().nullable().default(null),
  until: z.string().nullable().default(null),
  hours: periodSchema.shape.hours,
  weekdaysOnly: periodSchema.shape.weekdaysOnly,
  /** Compares the bytes of the two sides, each of which is one disk. */
  verify: z.boolean().default(false),
  /** Compares what came before this time with what came after. */
  splitAt: z.string().nullable().default(null),
});

export type WinrmSettings = z.infer<typeof winrmSettingsSchema>;
export type RunRequest = z.input<typeof runRequestSchema>;
export type Connection = Pick<RunRequest, 'timeoutS' | 'parallel' | 'winrm' | 'hostUsers' | 'passwords'>;
export type ProbeChoice = z.input<typeof probeChoiceSchema>;
