import { z } from 'zod';
import { FailureError } from '../../core/evidence/failure';
import { unreadWarnings } from '../../core/evidence/unread';
import type { CollectorContext } from '../../core/sources/collector';
import type { RestSettings } from './api-session';
import { unexpected } from './api-session';
import type { Site } from './facts';
import { nothingKnown } from './facts';
import type { RestClient } from './rest-client';
import { connect } from './rest-client';
import { restCatalog, restChanges, restGroup, restHypervisor, restMachine, restSession, restSite } from './rest-models';

type Unread = NonNullable<Site['unread']>;

const mostItems = 200_000;

/** Sessions come and go while the pages are read, so the total need not be met exactly. */
const leastShare = 0.99;

/** Adds each page to `items` as it comes, so that a failure loses none. */
async function readPages<Item>({ get }: RestClient, path: string, item: z.ZodType<Item>, items: Item[]): Promise<void> {
  const page = z.object({
    Items: z.array(item),
    ContinuationToken: z.string().nullish(),
    TotalItems: z.number().nullish(),
  });
  const tokens = new Set<string>();
  let query = {};
  for (;;) {
    const { Items, ContinuationToken: token, TotalItems: total } = await get(page, path, { limit: '1000', ...query });
    for (const one of Items) items.push(one);
    if (!token && items.length < leastShare * (total ?? 0))
      throw unexpected(`${path} ended after ${items.length} of ${total}`);
    if (!token) return;
    if (tokens.has(token) || items.length > mostItems) throw unexpected(`${path} does not come to an end`);
    tokens.add(token);
    query = { continuationToken: token };
  }
}

/** The log only says who did what. No check rests on it, so a role that may not read it is no error. */
const recentChanges = ({ get }: RestClient): Promise<Site['changes']> =>
  get(restChanges, '/ConfigLog/Operations', { days: '30', limit: '500' }).catch((error) =>
    error instanceof FailureError ? null : Promise.reject(error),
  );

/** The API lists no controllers, and says nothing of the database. */
export async function readByRest(context: CollectorContext<Site>, settings: RestSettings): Promise<void> {
  const client = await connect(context, settings);
  if (await context.isCovered(client.siteId)) return;
  const unread: Unread = [];
  let partsBegun = 0;

  async function part<Result>(
    what: NonNullable<Unread[number]['what']>,
    read: () => Promise<Result>,
  ): Promise<Result | null> {
    context.report(what, partsBegun++ / 7);
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof FailureError)) throw error;
      unread.push({ what, path: '', reason: error.failure.detail ?? error.failure.cause });
      return null;
    }
  }
  async function listing<Item>(what: Parameters<typeof part>[0], path: string, item: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = [];
    await part(what, () => readPages(client, path, item, items));
    return items;
  }

  const now = new Date().toISOString();
  const site: Site = {
    ...nothingKnown,
    ...(await part('The site', () => client.get(restSite, `/Sites/${client.siteId}`))),
    // Citrix licenses DaaS itself, and gives no grace state.
    ...(settings.customer && { licence: null }),
    account: context.account?.name ?? null,
    earliest: now,
    latest: now,
    groups: await listing('The delivery groups', '/DeliveryGroups', restGroup),
    catalogs: await listing('The catalogs', '/MachineCatalogs', restCatalog),
    machines: await listing('The machines', '/Machines', restMachine),
    sessions: await listing('The sessions', '/Sessions', restSession),
    hypervisors: await listing('The hypervisor connections', '/hypervisors', restHypervisor),
    changes: await recentChanges(client),
    unread,
  };
  context.record(site);
  unreadWarnings(site).forEach(context.warn);
}
