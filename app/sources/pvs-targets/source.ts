import { z } from 'zod';
import { FailureError, failure } from '../../core/evidence/failure';
import { unreadParts } from '../../core/evidence/unread';
import { field } from '../../core/report/value';
import { defineCollector } from '../../core/sources/collector';

// The numbers are those of Citrix's PVS PowerShell guide.

const targetSchema = z.object({
  name: field('host'),
  diskId: field('product'),
  version: z.number(),
  access: z.number(),
  /** The retries and, after a comma, the percentage of its RAM cache that is used. */
  status: field('product'),
});

const diskSchema = z.object({
  id: field('product'),
  name: field('path'),
  cacheType: z.number(),
  /** A spare version has been merged into a later one. */
  versions: z.array(
    z.object({ version: z.number(), access: z.number(), isPending: z.boolean(), isSpare: z.boolean() }),
  ),
  copies: z.array(z.object({ version: z.number(), server: field('host'), state: z.number() })),
});

const facts = z.object({
  /** Those that are running. */
  targets: z.array(targetSchema),
  disks: z.array(diskSchema),
  unread: unreadParts('The targets', 'The vDisks', 'The versions', 'The replication state'),
});
export type PvsFarm = z.infer<typeof facts>;
export type PvsTarget = z.infer<typeof targetSchema>;
export type PvsDisk = z.infer<typeof diskSchema>;

export default defineCollector({
  id: 'pvs-targets',
  title: 'PVS targets',
  description: 'A farm’s running targets with their retries, cache and vDisk version, and what each server lacks.',
  scope: 'site',
  effect: 'reads',
  script: 'Get-PvsTarget.ps1',
  parameters: z.object({}),
  facts,
  async collect({ run, record, isCovered }) {
    const { id } = await run(z.object({ id: z.string().nullable() }), { IdOnly: true });
    if (id === null) throw new FailureError(failure('no-pvs'));
    if (!(await isCovered(id))) record(await run(facts, { IdOnly: false }, { runsForS: 120 }));
  },
  offline: () => ({ values: { IdOnly: false } }),
});
