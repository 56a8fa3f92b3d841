import { Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest } from 'node:https';
import * as tls from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { aside, type Caveat } from '../../core/evidence/caveat';
import { type Failure, failure } from '../../core/evidence/failure';
import { dayMs } from '../../core/evidence/period';
import { address, say, time } from '../../core/report/phrase';
import type { HttpReply, HttpRequest, HttpResult } from '../../core/sources/http';

const largestReplyBytes = 32 * 1024 ** 2;

/** Node's own roots and the system's. Node has had a way to the latter since 22.15. */
export function trustedRoots(): { ca?: string[] } {
  const { getCACertificates: rootsOf } = tls as { getCACertificates?(kind: string): string[] };
  return rootsOf ? { ca: [...rootsOf('default'), ...rootsOf('system')] } : {};
}

async function replyOf(message: IncomingMessage): Promise<HttpReply> {
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of message) {
    bytes += piece.length;
    if (bytes > largestReplyBytes) throw new Error('its answer is larger than 32 MB');
    pieces.push(piece);
  }
  return {
    status: message.statusCode ?? 0,
    headers: message.headers,
    text: new TextDecoder().decode(Buffer.concat(pieces)),
    bytes,
  };
}

/** By OpenSSL's codes, whose own messages say little to an admin. */
const certificateFaults: [RegExp, string][] = [
  [/ALTNAME/, 'it is for another name'],
  [/EXPIRED/, 'it has expired'],
  [/NOT_YET/, 'it is not valid yet'],
  [/DEPTH_ZERO/, 'it is self-signed'],
  [/ISSUER|LEAF|IN_CHAIN/, 'its issuer is not trusted on this machine, or an intermediate certificate is missing'],
];

const socketFaults: Record<string, string> = {
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'closed the connection',
  EHOSTUNREACH: 'cannot be reached from this machine',
  ENETUNREACH: 'cannot be reached from this machine',
};

export function failureOf({ code = '', message }: NodeJS.ErrnoException, url: URL): Failure {
  if (/^(ENOTFOUND|EAI_)/.test(code)) return failure('name-not-found', url.hostname);
  if (/CERT|SIGNATURE/.test(code))
    return failure(
      'certificate',
      certificateFaults.find(([pattern]) => pattern.test(code))?.[1] ?? 'its chain could not be verified',
    );
  if (/^(EPROTO|ERR_SSL)/.test(code))
    return failure('web-unreachable', `${url.host} did not answer in a version of TLS that Jumpbench speaks`);
  if (code in socketFaults) return failure('web-unreachable', `${url.host} ${socketFaults[code]}`);
  return failure('web-unreachable', message || `${code} at ${url.host}`);
}

const soonMs = 30 * dayMs;

function warnOfEnd(socket: tls.TLSSocket, url: URL, warn: (caveat: Caveat) => void): void {
  const endsAtMs = Date.parse(socket.getPeerCertificate().valid_to);
  if (endsAtMs - Date.now() < soonMs)
    warn(
      aside(
        say`The certificate of ${address(url.host)} ends on ${time(new Date(endsAtMs).toISOString().slice(0, 10))}.`,
      ),
    );
}

let secureContext: tls.SecureContext | undefined;

/** Keeps its connections, as a browser does. */
export function createHttpClient(
  signal: AbortSignal,
  warn: (caveat: Caveat) => void,
  proxyFor: (url: URL) => Promise<string>,
) {
  const agents = new Map<string, Promise<HttpAgent>>();

  async function createAgent(url: URL, takesProxy: boolean): Promise<HttpAgent> {
    const settings = { keepAlive: true, maxFreeSockets: Infinity };
    if (url.protocol !== 'https:') return new HttpAgent(settings);
    const proxy = takesProxy && (await proxyFor(url));
    return proxy && URL.canParse(proxy) ? new HttpsProxyAgent(proxy, settings) : new HttpsAgent(settings);
  }

  function agentFor(url: URL, takesProxy: boolean): Promise<HttpAgent> {
    const key = `${url.origin} ${takesProxy}`;
    const agent = agents.get(key) ?? createAgent(url, takesProxy);
    agents.set(key, agent);
    return agent;
  }

  async function send({ method, url, headers, body, limitMs, isFinal, takesProxy }: HttpRequest): Promise<HttpResult> {
    const isSecure = url.protocol === 'https:';
    const agent = await agentFor(url, takesProxy === true);
    if (isSecure) secureContext ??= tls.createSecureContext(trustedRoots());
    const startMs = performance.now();
    let timer: NodeJS.Timeout | undefined;
    let isLate = false;
    const outcome = await new Promise<HttpReply>((resolve, reject) => {
      const options = { method, headers, agent, secureContext, ...(!isFinal && { signal }) };
      const request = (isSecure ? httpsRequest : httpRequest)(url, options, (message) =>
        replyOf(message).then(resolve, reject),
      );
      timer = setTimeout(() => {
        isLate = true;
        request.destroy();
      }, limitMs);
      request.on(
        'socket',
        (socket) =>
          request.reusedSocket || socket.once('secureConnect', () => warnOfEnd(socket as tls.TLSSocket, url, warn)),
      );
      request.on('error', reject).end(body);
    }).catch((error) => ({
      failure: isLate
        ? failure('web-timeout', `${url.host} took over ${limitMs / 1000} s`)
        : signal.aborted && !isFinal
          ? failure('cancelled')
          : failureOf(error, url),
    }));
    clearTimeout(timer);
    return { ...outcome, elapsedMs: performance.now() - startMs };
  }

  function close(): void {
    for (const agent of agents.values()) void agent.then((one) => one.destroy());
  }
  return { send, close };
}
