import { z } from 'zod';
import { unreadParts } from '../../core/evidence/unread';
import { field } from '../../core/report/value';
import { defineProbe } from '../../core/sources/collector';

const facts = z.object({
  now: field('time'),
  /** Null on any but a Windows Server with the role RD Session Host. */
  sessionHost: z
    .object({
      name: field('host'),
      /** In the host's language. Sources disagree on what its number means. */
      mode: field('product'),
      servers: z.array(field('host')),
      graceDays: z.number().nullable(),
      /** Event 1069 within a day: the grace period is over, and no mode is set. */
      hasLoggedEnd: z.boolean(),
    })
    .nullable(),
  unread: unreadParts('The session host settings', 'The licence servers', 'The grace period', 'The licensing events'),
});
export type RdsLicensing = z.infer<typeof facts>;

export default defineProbe({
  id: 'rds-licensing',
  title: 'RDS licensing',
  description: 'A session host’s Remote Desktop licence servers, and what is left of its grace period.',
  script: 'Get-RdsLicensing.ps1',
  effect: 'reads',
  parameters: z.object({}),
  facts,
});
