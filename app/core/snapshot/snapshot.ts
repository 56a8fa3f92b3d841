import { z } from 'zod';
import { groupBy } from '../collections';
import { type HostEvidence, hostEvidenceSchema } from '../evidence/evidence';
import { failureSchema } from '../evidence/failure';
import { periodSchema } from '../evidence/period';
import type { TableRef } from '../evidence/table';
import { reviewSchema } from '../judging/review';
import { reportSchema, type Warning } from '../report/report';
import { phraseSchema, valueSchema } from '../report/value';

/** A report as it was judged, with all that is needed to judge it again. */
export const snapshotSchema = z.object({
  /** Another judgement of the same evidence has another, and so has each opening of a file. It is never stored. */
  id: z.string().default(() => crypto.randomUUID()),
  /** The files that it was read from, and the one snapshot among them that it holds whole. They are never stored. */
  inputs: z.object({ paths: z.array(z.string()), whole: z.string().nullable() }).optional(),
  createdAt: z.iso.datetime(),
  appVersion: z.string(),
  /** These two are free text. */
  title: z.string().optional(),
  notes: z.string(),
  settings: z.object({
    parameters: z.record(z.string(), valueSchema),
    thresholds: z.record(z.string(), z.number()),
    /** The probes that were named, and the names of the parameters that they were given, so that a host can be tried again. */
    asked: z.object({ probes: z.array(z.string()), givenNames: z.array(z.string()) }).optional(),
    /** For a morning check. */
    review: reviewSchema.optional(),
    /** The figures are taken from this part of the evidence, all of which is kept. */
    period: periodSchema.optional(),
    /** The part of each chart that is in sight, in percent. */
    zooms: z.array(z.object({ title: phraseSchema, start: z.number(), end: z.number() })).optional(),
  }),
  isRedacted: z.boolean().optional(),
  report: reportSchema,
  gathered: z.array(hostEvidenceSchema),
});

export type Snapshot = z.infer<typeof snapshotSchema>;

export const hasEvidence = ({ gathered }: Snapshot): boolean => !gathered.some(({ judged }) => judged);

export const hasReadAnything = ({ report, gathered }: Snapshot): boolean =>
  report.readings.length > 0 ||
  gathered.some(({ evidence, judged }) => judged || evidence.some(({ batches }) => batches.length > 0));

/** The warnings that judging its evidence again would not give, such as that a file was skipped. */
export function looseWarnings({ report, gathered }: Snapshot): Warning[] {
  const held = new Set(gathered.flatMap(({ origin, judged }) => (judged ? [] : origin.name)));
  return report.warnings.filter(({ origin }) => origin !== null && !held.has(origin));
}

/** The hosts on which the run's probes failed. A name with a side or a file after it is not an address to try again. */
export const failedHosts = ({ gathered, settings, isRedacted }: Snapshot): string[] =>
  (settings.asked && !isRedacted ? gathered : [])
    .filter(({ origin }) => origin.kind === 'host' && !origin.name.includes(' '))
    .filter(({ evidence }) => evidence.some(({ failure }) => failure))
    .map(({ origin }) => origin.name);

/** What a second try of the failed hosts runs. */
export function retryOf({ settings: { asked, parameters } }: Pick<Snapshot, 'settings'>): {
  probes: string[];
  parameters: Record<string, string>;
} {
  const given = Object.entries(parameters).filter(([name]) => asked?.givenNames.includes(name));
  return {
    probes: asked?.probes ?? [],
    parameters: Object.fromEntries(given.map(([name, { value }]) => [name, String(value)])),
  };
}

/** For a snapshot that was shared without evidence: stand-ins that can still be compared. */
export function standInsFor({
  origins,
  sections,
  readings,
  findings,
  views,
  errors,
}: Snapshot['report']): HostEvidence[] {
  const causes = new Map(errors.map(({ origin, cause }) => [origin, cause]));
  const keyOf = (one: { diagnostic?: string; origin: string | null }): string => `${one.diagnostic} ${one.origin}`;
  const own = { readings: groupBy(readings, keyOf), findings: groupBy(findings, keyOf), views: groupBy(views, keyOf) };
  return origins.map((origin) => {
    const parts = sections.map(({ diagnostic }) => {
      const key = keyOf({ diagnostic, origin: origin.name });
      const shown = own.views.get(key)?.map(({ view }) => view) ?? [];
      return [
        diagnostic,
        { readings: own.readings.get(key) ?? [], findings: own.findings.get(key) ?? [], views: shown },
      ];
    });
    const failure = failureSchema.safeParse({ cause: causes.get(origin.name), detail: null }).data ?? null;
    return { origin, evidence: [], failure, judged: Object.fromEntries(parts) };
  });
}

/** A table goes by the name of the first of the origins that share it. */
export type SharedTable = TableRef & { source: string; origins: string[] };

/** The tables behind its evidence. */
export function tablesOf({ gathered }: Snapshot): SharedTable[] {
  const uses = gathered.flatMap(({ origin, evidence }) =>
    evidence.flatMap(({ table }) => (table ? [{ ...table, source: origin.name }] : [])),
  );
  return [...groupBy(uses, ({ id }) => id).values()].map((group) => ({
    ...group[0],
    origins: group.map(({ source }) => source),
  }));
}
