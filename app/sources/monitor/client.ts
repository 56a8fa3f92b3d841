// Signs in to Monitor, and reads its entity sets page by page, one request at a time.

import { z } from 'zod';
import { FailureError, failure } from '../../core/evidence/failure';
import type { CollectorContext } from '../../core/sources/collector';
import type { HttpReply } from '../../core/sources/http';
import type { Model } from '../../formats/odata/model';
import { parseModel } from '../../formats/odata/model';
import type { Shape } from '../../formats/odata/query';
import { optionsFor, searchOf } from '../../formats/odata/query';
import type { Get, RestSettings } from '../site/api-session';
import { basePathOf, sendPatiently, signInByToken, urlAt } from '../site/api-session';

export type Row = Record<string, unknown>;

export interface Monitor {
  model: Model;
  /** Gives each page as it comes, so that a failure loses none. */
  pages(set: string, shape: Shape, options?: Record<string, string>): AsyncGenerator<Row[]>;
  all(set: string, shape: Shape, options?: Record<string, string>): Promise<Row[]>;
}

export const unexpected = (detail: string): FailureError => new FailureError(failure('monitor-unexpected', detail));

/** As a browser does, it asks without a sign-in first. So an account is offered only to a server that asks for a Windows one. */
function signInByWindows(context: CollectorContext<unknown>, settings: RestSettings): Get {
  let isAsked = false;
  return async (url, headers) => {
    const request = { method: 'GET', url, headers: { Accept: 'application/json', ...headers }, body: '' } as const;
    const signedIn = (): Promise<HttpReply> => sendPatiently(context, settings, { ...request, isAsWindowsUser: true });
    if (isAsked) return signedIn();
    let reply = await sendPatiently(context, settings, request);
    isAsked = reply.status === 401 && /\b(negotiate|ntlm)\b/i.test(String(reply.headers['www-authenticate']));
    if (isAsked)
      await context.signIn(async () => {
        reply = await signedIn();
        if (reply.status === 401 && context.account)
          throw context.refuseCredentials(`${url.host} refused ${context.account.name}`);
      });
    return reply;
  };
}

function textOf({ status, text }: HttpReply, what: string): string {
  if (status === 200) return text;
  if (status === 401 || status === 403)
    throw new FailureError(failure('monitor-refused', `${what} gave HTTP ${status}`));
  if (status === 408 || status === 504) throw new FailureError(failure('web-timeout', `${what} gave HTTP ${status}`));
  throw unexpected(
    `${what} gave HTTP ${status}${/"message"\s*:\s*"([^"]{1,200})/.exec(text)?.[1]?.replace(/^/, ': ') ?? ''}`,
  );
}

const pageSchema = z.object({
  value: z.array(z.custom<Row>((row) => typeof row === 'object' && row !== null)),
  '@odata.nextLink': z.string().nullish(),
});

function pageIn(text: string, what: string): z.infer<typeof pageSchema> {
  try {
    return pageSchema.parse(JSON.parse(text));
  } catch {
    throw unexpected(`${what} gave something other than OData’s JSON`);
  }
}

/** Behind a load balancer a link can name another host, which must not get the sign-in. So it is tried on the named one. */
function nextUrl(link: string, current: URL): URL {
  if (!URL.canParse(link, current.href)) throw unexpected('a link to the next page is not an address');
  const next = new URL(link, current);
  return next.origin === current.origin
    ? urlAt(current, next.pathname, next.search)
    : urlAt(current, current.pathname, next.search);
}

export async function connect(context: CollectorContext<unknown>, settings: RestSettings): Promise<Monitor> {
  // A site that was added may have the port of WinRM, or the path of its REST API.
  const url = Object.assign(new URL(context.url), /^598[56]$/.test(context.url.port) && { port: '' });
  const usual = settings.customer ? '/monitorodata' : '/Citrix/Monitor/OData/v4/Data';
  const base = /\/(orchestration|cvad)\//i.test(url.pathname) ? usual : basePathOf(url, usual);
  const get = settings.customer ? await signInByToken(context, settings, base) : signInByWindows(context, settings);
  const model = parseModel(
    textOf(await get(urlAt(url, `${base}/$metadata`), { Accept: 'application/xml' }), '$metadata'),
  );
  if (!model.sets.get('Sessions')?.has('StartDate')) throw unexpected('its $metadata lists no sessions');

  async function* follow(first: URL, what: string): AsyncGenerator<Row[]> {
    const seen = new Set<string>();
    for (let next: URL | null = first; next; ) {
      if (seen.has(next.href)) throw unexpected(`${what} does not come to an end`);
      seen.add(next.href);
      const page = pageIn(textOf(await get(next), what), what);
      for (const row of page.value) await completeLinks(row, next, what);
      yield page.value;
      next = page['@odata.nextLink'] ? nextUrl(page['@odata.nextLink'], next) : null;
    }
  }

  /** A list inside a row has pages of its own. */
  async function completeLinks(row: Row, current: URL, what: string): Promise<void> {
    for (const key in row) {
      const list = key.endsWith('@odata.nextLink') && row[key.replace(/@.*/, '')];
      if (!Array.isArray(list) || !URL.canParse(String(row[key]), current.href)) continue;
      const { pathname, search } = new URL(String(row[key]), current);
      for await (const more of follow(urlAt(current, pathname, search), what)) list.push(...more);
    }
  }

  const pages: Monitor['pages'] = (set, shape, options) => {
    const type = model.sets.get(set);
    if (!type) throw unexpected(`this Monitor has no ${set}`);
    return follow(urlAt(url, `${base}/${set}`, searchOf({ ...options, ...optionsFor(shape, type, model) })), set);
  };
  return {
    model,
    pages,
    async all(...query) {
      const rows: Row[][] = [];
      for await (const page of pages(...query)) rows.push(page);
      return rows.flat();
    },
  };
}
