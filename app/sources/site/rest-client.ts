// Signs in to Citrix's REST API, on premises or for DaaS, and reads from it.

import { z } from 'zod';
import { FailureError, failure } from '../../core/evidence/failure';
import type { CollectorContext } from '../../core/sources/collector';
import type { HttpReply, HttpRequest } from '../../core/sources/http';

export interface RestSettings {
  customer: string;
  wait: number;
}

export interface RestClient {
  siteId: string;
  get<Answer>(answer: z.ZodType<Answer>, path: string, query?: Record<string, string>): Promise<Answer>;
}

const mostWaits = 6;
const longestWaitS = 60;

export const unexpected = (detail: string): FailureError => new FailureError(failure('api-unexpected', detail));

function answerIn<Answer>({ status, text }: HttpReply, answer: z.ZodType<Answer>, path: string): Answer {
  if (status === 407) throw new FailureError(failure('proxy-sign-in'));
  if (status !== 200) throw unexpected(`${path} gave HTTP ${status}`);
  try {
    return answer.parse(JSON.parse(text));
  } catch {
    throw unexpected(`${path} gave something other than Citrix’s JSON`);
  }
}

const me = z.object({
  Customers: z.array(z.object({ Id: z.string().nullish(), Sites: z.array(z.object({ Id: z.string() })).nullish() })),
});

export async function connect(
  context: CollectorContext<unknown>,
  { customer, wait }: RestSettings,
): Promise<RestClient> {
  const { url, account } = context;
  if (!account) throw new FailureError(failure('api-account'));
  const { name, password } = account;
  const base = url.pathname.replace(/\/$/, '') || (customer ? '/cvad/manage' : '/citrix/orchestration/api');
  const headers: Record<string, string> = {
    Accept: 'application/json',
    'Citrix-CustomerId': customer || 'CitrixOnPremises',
  };

  /** 429 asks the client to come again later. */
  async function send(
    path: string,
    request: Pick<HttpRequest, 'method' | 'headers' | 'body'>,
    query = {},
  ): Promise<HttpReply> {
    const target = Object.assign(new URL(url.origin), { pathname: path, search: String(new URLSearchParams(query)) });
    for (let waits = 0; ; waits++) {
      const reply = await context.http({ ...request, url: target, limitMs: 1000 * wait, takesProxy: true });
      if ('failure' in reply) throw new FailureError(reply.failure);
      if (reply.status !== 429 || waits === mostWaits) return reply;
      const askedS = Number(reply.headers['retry-after']);
      await context.sleep(1000 * Math.min(longestWaitS, askedS >= 0 ? askedS : 2 ** waits));
    }
  }

  async function takeToken(): Promise<void> {
    const path = customer ? `/cctrustoauth2/${encodeURIComponent(customer)}/tokens/clients` : `${base}/tokens`;
    const form = new URLSearchParams({ grant_type: 'client_credentials', client_id: name, client_secret: password });
    const reply = await send(
      path,
      customer
        ? { method: 'POST', headers: { 'Content-Type': 'application/x-www-form-urlencoded' }, body: String(form) }
        : {
            method: 'POST',
            headers: { Authorization: `Basic ${Buffer.from(`${name}:${password}`).toString('base64')}` },
            body: '',
          },
    );
    if ([400, 401, 403].includes(reply.status))
      throw context.refuseCredentials(`${url.host} refused ${name} (HTTP ${reply.status})`);
    const token = z.string().regex(/^[!-~]+$/);
    const given = answerIn(reply, z.union([z.object({ Token: token }), z.object({ access_token: token })]), path);
    headers.Authorization = `CWSAuth bearer=${'Token' in given ? given.Token : given.access_token}`;
  }

  const get: RestClient['get'] = async (answer, path, query) => {
    const ask = (): Promise<HttpReply> => send(base + path, { method: 'GET', headers, body: '' }, query);
    const reply = await ask();
    if (reply.status !== 401) return answerIn(reply, answer, path);
    // The token has run out.
    await context.signIn(takeToken);
    return answerIn(await ask(), answer, path);
  };

  await context.signIn(takeToken);
  const { Customers: customers } = await get(me, '/me');
  const siteId = (customers.find(({ Id }) => Id === customer) ?? customers[0])?.Sites?.[0]?.Id;
  if (!siteId || !/^[\w-]+$/.test(siteId)) throw unexpected(`${name} has no site there`);
  headers['Citrix-InstanceId'] = siteId;
  return { siteId, get };
}
