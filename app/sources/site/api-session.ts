// What Citrix's REST API and Monitor have in common: the token, and waiting when they are busy.

import { z } from 'zod';
import { FailureError, failure } from '../../core/evidence/failure';
import type { CollectorContext } from '../../core/sources/collector';
import type { HttpReply, HttpRequest } from '../../core/sources/http';

export interface RestSettings {
  customer: string;
  wait: number;
}

export type Get = (url: URL, headers?: Record<string, string>) => Promise<HttpReply>;

const mostWaits = 6;
const longestWaitS = 60;

export const unexpected = (detail: string): FailureError => new FailureError(failure('api-unexpected', detail));

export function answerIn<Answer>({ status, text }: HttpReply, answer: z.ZodType<Answer>, path: string): Answer {
  if (status !== 200) throw unexpected(`${path} gave HTTP ${status}`);
  try {
    return answer.parse(JSON.parse(text));
  } catch {
    throw unexpected(`${path} gave something other than Citrix’s JSON`);
  }
}

/** 429 asks the client to come again later. */
export async function sendPatiently(
  context: CollectorContext<unknown>,
  { wait }: RestSettings,
  request: Omit<HttpRequest, 'limitMs'>,
): Promise<HttpReply> {
  for (let waits = 0; ; waits++) {
    const reply = await context.http({ ...request, limitMs: 1000 * wait, takesProxy: true });
    if ('failure' in reply) throw new FailureError(reply.failure);
    if (reply.status === 407) throw new FailureError(failure('proxy-sign-in'));
    if (reply.status !== 429 || waits === mostWaits) return reply;
    const askedS = Number(reply.headers['retry-after']);
    await context.sleep(1000 * Math.min(longestWaitS, askedS >= 0 ? askedS : 2 ** waits));
  }
}

export const basePathOf = ({ pathname }: URL, usual: string): string => pathname.replace(/\/$/, '') || usual;

export const urlAt = ({ origin }: URL, pathname: string, search = ''): URL =>
  Object.assign(new URL(origin), { pathname, search });

/** Takes a token, and another whenever one has run out. `base` is where an on-premises site gives them. */
export async function signInByToken(
  context: CollectorContext<unknown>,
  settings: RestSettings,
  base: string,
): Promise<Get> {
  const { url, account } = context;
  const { customer } = settings;
  if (!account) throw new FailureError(failure('api-account'));
  const { name, password } = account;
  const own: Record<string, string> = {
    Accept: 'application/json',
    'Citrix-CustomerId': customer || 'CitrixOnPremises',
  };

  async function takeToken(): Promise<void> {
    const path = customer ? `/cctrustoauth2/${encodeURIComponent(customer)}/tokens/clients` : `${base}/tokens`;
    const form = new URLSearchParams({ grant_type: 'client_credentials', client_id: name, client_secret: password });
    const headers: Record<string, string> = customer
      ? { 'Content-Type': 'application/x-www-form-urlencoded' }
      : { Authorization: `Basic ${Buffer.from(`${name}:${password}`).toString('base64')}` };
    const reply = await sendPatiently(context, settings, {
      method: 'POST',
      url: urlAt(url, path),
      headers,
      body: customer ? String(form) : '',
    });
    if ([400, 401, 403].includes(reply.status))
      throw context.refuseCredentials(`${url.host} refused ${name} (HTTP ${reply.status})`);
    const token = z.string().regex(/^[!-~]+$/);
    const given = answerIn(reply, z.union([z.object({ Token: token }), z.object({ access_token: token })]), path);
    own.Authorization = `CWSAuth bearer=${'Token' in given ? given.Token : given.access_token}`;
  }

  await context.signIn(takeToken);
  return async (target, headers) => {
    const ask = (): Promise<HttpReply> =>
      sendPatiently(context, settings, { method: 'GET', url: target, headers: { ...own, ...headers }, body: '' });
    const reply = await ask();
    if (reply.status !== 401) return reply;
    await context.signIn(takeToken);
    return ask();
  };
}
