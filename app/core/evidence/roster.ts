// A site's machines and their groups, as they were last read.

import { z } from 'zod';

export const rosterSchema = z.object({
  name: z.string().nullable(),
  readAt: z.string(),
  /** Whose view it is. */
  account: z.string().nullable(),
  /** Why these are not all of the site's machines, if the site shows that they are not. */
  shortfall: z.string().nullable(),
  machines: z.array(z.object({ address: z.string(), state: z.string(), isOff: z.boolean() })),
  groups: z.array(
    z.object({
      kind: z.enum(['Delivery group', 'Catalog', 'Tag', 'Image']),
      name: z.string(),
      members: z.array(z.string()),
    }),
  ),
});
export type Roster = z.infer<typeof rosterSchema>;

export const deliveredIn = ({ groups }: Roster): string[] =>
  groups.flatMap(({ kind, members }) => (kind === 'Delivery group' ? members : []));

export const offIn = ({ machines }: Roster): string[] =>
  machines.flatMap(({ address, isOff }) => (isOff ? address : []));
