import type { Evidence } from '../evidence/evidence';
import type { Query, RowChoice } from '../evidence/table';
import type { Provider, Source } from './source';

/** A question about a source's rows, whose small answer is stored as evidence of its own. */
export interface Digest<Facts = unknown, SourceFacts = unknown> extends Provider<Facts> {
  of: Source<SourceFacts>;
  /** The rows whose costly text it reads, if not all. A reader need not decode that of the others. */
  looksAt?: RowChoice;
  /** It is asked for each origin, with that origin's facts. Several origins can share a table. */
  compute(query: Query, facts: SourceFacts): Promise<Facts>;
}

/** Raise `version` whenever the answer would change. What an earlier version stored then counts as never worked out. */
export const defineDigest = <Facts, SourceFacts>({
  name,
  version,
  ...digest
}: Omit<Digest<Facts, SourceFacts>, 'id'> & { name: string; version: number }): Digest<Facts, SourceFacts> => ({
  id: `${name}@${version}`,
  ...digest,
});

export const isDigest = (provider: Provider): provider is Digest => 'of' in provider;

/** True also for a digest that this version does not have. */
export const isDigestId = (id: string): boolean => id.includes('@');

/** Those of these digests that could have been worked out for an origin, and were not. */
export function lackingDigests(providers: Provider[], evidence: Evidence[]): Digest[] {
  const has = (id: string): boolean =>
    evidence.some(
      ({ sourceId, batches, failure }) => sourceId === id && (batches.length > 0 || (failure && isDigestId(id))),
    );
  return providers.filter(isDigest).filter(({ id, of }) => has(of.id) && !has(id));
}
