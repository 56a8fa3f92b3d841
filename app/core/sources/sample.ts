import type { HostEvidence, Side } from '../evidence/evidence';
import { evidenceOf, hostEvidenceOf } from '../evidence/evidence';
import type { Review } from '../judging/review';
import type { Provider } from './source';

/** Reads generated files as it would dropped ones. */
export type ReadSample = (files: Record<string, string | Buffer>, side?: Side) => Promise<HostEvidence[]>;

/** A diagnostic lists its own in `samples.ts`. */
export interface Sample {
  id: string;
  title: string;
  /** For one that the start page offers, in order of `rank`. Any other is offered by a wizard. */
  description?: string;
  rank?: number;
  /** For a sample of the morning check. */
  review?: Review;
  /** Generated evidence, which is judged like any other. */
  gather(read: ReadSample): HostEvidence[] | Promise<HostEvidence[]>;
}

export const sampleHost = (name: string, { id }: Provider, ...batches: unknown[]): HostEvidence =>
  hostEvidenceOf({ name, sample: true }, [evidenceOf(id, batches)]);
