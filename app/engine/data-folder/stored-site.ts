import { z } from 'zod';
import { rosterSchema } from '../../core/evidence/roster';
import { acceptanceSchema, knownProblemSchema } from '../../core/judging/review';
import { verdictSchema } from '../../core/judging/verdict';

export const storedSiteSchema = z.object({
  /** A controller, or the address of the REST API. */
  address: z.string(),
  parameters: z.record(z.string(), z.string()),
  roster: rosterSchema,
  lastCheck: z
    .object({ at: z.string(), verdict: verdictSchema, headline: z.string(), problems: z.array(knownProblemSchema) })
    .nullable(),
  accepted: z.array(acceptanceSchema),
});
export type StoredSite = z.infer<typeof storedSiteSchema>;
