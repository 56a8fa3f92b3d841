// Reads a site, and then makes the visits that it leads to, round by round.

import { setMaxListeners } from 'node:events';
import { z } from 'zod';
import { uniqueBy } from '../../core/collections';
import type { HostEvidence } from '../../core/evidence/evidence';
import { isSameHost } from '../../core/evidence/host-address';
import type { Review } from '../../core/judging/review';
import type { Snapshot } from '../../core/snapshot/snapshot';
import type { Visits } from '../../wizards/morning/visits';
import { firstVisit, morningParameters, omissionsOf, visitsAfter } from '../../wizards/morning/visits';
import { createAccounts } from '../collecting/accounts';
import { collectFromHosts } from '../collecting/on-demand';
import { parseParameters, refuseStrays } from '../collecting/parameters';
import { planCollectors } from '../collecting/plan';
import { snapshotOf } from '../judging';
import { runRequestSchema } from '../requests';
import type { RunHooks } from '../run';
import { checkThresholds } from '../run';

export const siteRequestSchema = runRequestSchema
  .pick({
    parameters: true,
    thresholds: true,
    timeoutS: true,
    parallel: true,
    winrm: true,
    hostUsers: true,
    passwords: true,
  })
  .extend({ address: z.string().trim() });
export type SiteRequest = z.infer<typeof siteRequestSchema>;

/** Without a `review` it reads only what the roster needs. */
export async function readInRounds(request: SiteRequest, review: Review | null, hooks: RunHooks): Promise<Snapshot> {
  const { signal = new AbortController().signal, onProgress = () => {} } = hooks;
  const { address, parameters, passwords, thresholds } = request;
  const taker = { id: 'a site', parameters: morningParameters };
  refuseStrays([taker], parameters);
  parseParameters(taker, parameters);
  checkThresholds(thresholds);
  setMaxListeners(0, signal);
  const settings = {
    ...runRequestSchema.parse({ ...request, inputs: { all: {} } }),
    signal,
    accounts: createAccounts(passwords, signal),
  };
  const gathered = new Map<string, HostEvidence>();

  /** A host keeps the name by which it was first asked. */
  const nameOf = (host: string): string => [...gathered.keys()].find((known) => isSameHost(known, host)) ?? host;
  const stillDue = ({ collector, hosts }: Visits): Visits => ({
    collector,
    hosts: uniqueBy(hosts.map(nameOf), (name) => name.toLowerCase()).filter(
      (name) => !gathered.get(name)?.evidence.some(({ sourceId }) => sourceId === collector.id),
    ),
  });

  async function visit({ collector, hosts }: Visits): Promise<void> {
    const own = Object.fromEntries(Object.entries(parameters).filter(([name]) => name in collector.parameters.shape));
    const plan = await planCollectors({ probes: [collector.id], parameters: own, consent: false, hosts, passwords });
    const choices = hosts.map((name) => ({ name, side: null }));
    for (const one of await collectFromHosts(choices, plan, settings, onProgress)) {
      const earlier = gathered.get(one.origin.name)?.evidence ?? [];
      gathered.set(one.origin.name, { ...one, evidence: [...earlier, ...one.evidence] });
    }
  }

  const judged = (): Promise<Snapshot> =>
    snapshotOf([...gathered.values()], { parameters: {}, thresholds, ...(review && { review }) });

  await visit(firstVisit(address));
  gathered.get(address)?.evidence[0]?.warnings.push(...omissionsOf([...gathered.values()], parameters));
  for (;;) {
    const snapshot = await judged();
    const due = visitsAfter(snapshot, address, parameters, !review).filter((one) => stillDue(one).hosts.length > 0);
    if (due.length === 0) return snapshot;
    for (const visits of due) await visit(stillDue(visits));
  }
}
