import { z } from 'zod';
import { UsageError } from '../../core/errors';
import { extractOf } from '../../core/sharing/extract';
import type { PseudonymKey } from '../../core/sharing/pseudonyms';
import { redact } from '../../core/sharing/redact';
import { hasEvidence, type Snapshot, snapshotSchema } from '../../core/snapshot/snapshot';
import { changeStored } from '../data-folder/store';
import { evidenceNames } from './evidence-names';
import { withNoSecret } from './secrets';

export const formats = ['html', 'pdf', 'xlsx', 'csv', 'md', 'json', 'jbench'] as const;
export type Format = (typeof formats)[number];

export const shareSchema = z.object({
  snapshot: snapshotSchema,
  /** Null keeps the snapshot's own, which redaction counts as free text. */
  title: z.string().nullable().default(null),
  notes: z.string().nullable().default(null),
  sections: z.array(z.string()).nullable().default(null),
  problemsOnly: z.boolean().default(false),
  redact: z.boolean().default(false),
  keepText: z.boolean().default(false),
});
export type Share = z.infer<typeof shareSchema>;

export const isWhole = ({ sections, problemsOnly, redact }: Share): boolean =>
  sections === null && !problemsOnly && !redact;

/** All that any format is made from, and the pseudonyms in it. It has evidence only if it is whole and not redacted. */
export async function shared(choice: Share): Promise<{ snapshot: Snapshot; key: PseudonymKey }> {
  const { snapshot, sections, keepText } = choice;
  const known = snapshot.report.sections.map(({ diagnostic }) => diagnostic);
  const stray = sections?.find((id) => !known.includes(id));
  if (stray) throw new UsageError(`The snapshot has no section "${stray}". Its sections are ${known.join(', ')}.`);

  const own = choice.redact && !keepText ? { title: undefined, notes: '' } : snapshot;
  const keepsEvidence = isWhole(choice) && hasEvidence(snapshot);
  const { report, settings } = extractOf(snapshot, choice);
  const chosen = withNoSecret({
    ...snapshot,
    report,
    settings: keepsEvidence ? settings : { ...settings, review: undefined },
    title: choice.title ?? own.title,
    notes: choice.notes ?? own.notes,
    gathered: keepsEvidence ? snapshot.gathered : [],
  });
  // A file that says it is redacted must be so throughout, whatever has been added to it since.
  if (!choice.redact && !snapshot.isRedacted) return { snapshot: chosen, key: [] };

  // The names of the parts that are left out may yet stand in the free text of those that stay.
  const origins = snapshot.report.origins.map(({ kind, name }) => ({ kind, value: name }));
  const names = [...origins, ...evidenceNames(snapshot.gathered)];
  // One key serves every export, so that a host keeps its pseudonym from one report to the next.
  return changeStored('pseudonyms', (key) => {
    const redacted = redact(chosen, { keepsText: keepText, names, key });
    return [redacted.key, { snapshot: redacted.snapshot, key: redacted.used }];
  });
}
