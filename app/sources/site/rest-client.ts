// Reads from Citrix's REST API, on premises or for DaaS.

import { z } from 'zod';
import type { CollectorContext } from '../../core/sources/collector';
import type { RestSettings } from './api-session';
import { answerIn, basePathOf, signInByToken, unexpected, urlAt } from './api-session';

export interface RestClient {
  siteId: string;
  get<Answer>(answer: z.ZodType<Answer>, path: string, query?: Record<string, string>): Promise<Answer>;
}

const me = z.object({
  Customers: z.array(z.object({ Id: z.string().nullish(), Sites: z.array(z.object({ Id: z.string() })).nullish() })),
});

export async function connect(context: CollectorContext<unknown>, settings: RestSettings): Promise<RestClient> {
  const { url, account } = context;
  const base = basePathOf(url, settings.customer ? '/cvad/manage' : '/citrix/orchestration/api');
  const ask = await signInByToken(context, settings, base);
  const headers: Record<string, string> = {};
  const get: RestClient['get'] = async (answer, path, query) =>
    answerIn(await ask(urlAt(url, base + path, String(new URLSearchParams(query))), headers), answer, path);

  const { Customers: customers } = await get(me, '/me');
  const siteId = (customers.find(({ Id }) => Id === settings.customer) ?? customers[0])?.Sites?.[0]?.Id;
  if (!siteId || !/^[\w-]+$/.test(siteId)) throw unexpected(`${account?.name} has no site there`);
  headers['Citrix-InstanceId'] = siteId;
  return { siteId, get };
}
