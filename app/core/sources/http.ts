// The capability of HTTP, with the parameters by which the engine guards a password.

import { z } from 'zod';
import type { Failure, FailureError } from '../evidence/failure';
import { field } from '../report/value';

export interface HttpRequest {
  method: 'GET' | 'POST';
  url: URL;
  headers: Record<string, string>;
  body: string;
  limitMs: number;
  /** It tidies up, so it is sent even after a cancel. */
  isFinal?: true;
  /** It goes through the system's proxy, if that has one for the address. A check of a server's own speed must not. */
  takesProxy?: true;
  /** PowerShell makes this GET, signed in to Windows as the account, or else as the admin. */
  isAsWindowsUser?: true;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
  bytes: number;
}

/** A redirect is a reply like any other, and is never followed. */
export type HttpResult = { elapsedMs: number } & (HttpReply | { failure: Failure });

/** What a server shows in a TLS handshake. */
export interface Handshake {
  /** Its own certificate first, and then the others as it sent them. */
  chain: { subject: string; issuer: string; startsAt: string; endsAt: string }[];
  names: string[];
  fitsName: boolean;
  /** OpenSSL's name for why this machine does not trust the chain, if it does not. `NO_SYSTEM_ROOTS` if it cannot tell. */
  distrust: string | null;
}

/** Those of every collector that speaks HTTP. The engine asks for the account's password. */
export const httpParameters = z.object({
  account: field('user')
    .default('')
    .meta({ kind: 'user', input: 'account', description: 'The account, as DOMAIN\\user; none by default' }),
  'allow-http': z
    .enum(['yes', 'no'])
    .default('no')
    .meta({ kind: 'term', description: 'Allow its password over plain HTTP' }),
  wait: z.coerce.number().positive().max(600).default(30).meta({ description: 'Seconds to wait for an answer' }),
});

export interface HttpCapabilities {
  /** For a collector that has a script too: which of the two this host is asked by. */
  isOverHttp: boolean;
  /** The host's address. Its path is `/` unless the admin gave one. */
  url: URL;
  account: { name: string; password: string } | null;
  http(request: HttpRequest): Promise<HttpResult>;
  /** Trusts nothing that it is shown, and sends nothing over that connection. Throws `FailureError`. */
  handshake(limitMs: number): Promise<Handshake>;
  /** For the first use of the password, which one host at a time may make. */
  signIn(attempt: (isProven: boolean) => Promise<unknown>): Promise<void>;
  /** Ends every use of the account at once, so that it is not locked, and gives the error to throw. */
  refuseCredentials(detail: string): FailureError;
}
