// Node has neither NTLM nor Kerberos, and PowerShell's web cmdlets have both.

import { failure } from '../../core/evidence/failure';
import type { HttpRequest, HttpResult } from '../../core/sources/http';
import { probePath } from '../locations';
import { findPowerShell } from '../powershell/executable';
import type { Lane } from '../powershell/pool';
import type { Account } from './accounts';

export async function getAsWindowsUser(
  { url, headers, limitMs }: HttpRequest,
  account: Account,
  lane: Lane,
): Promise<HttpResult> {
  const executable = findPowerShell();
  if (!executable) return { failure: failure('powershell-missing'), elapsedMs: 0 };
  const values = [url.href, headers.Accept ?? '*/*', account.name ?? ''];
  const call = { scriptPath: probePath('engine', 'Invoke-Web.ps1'), arguments: values, target: null };
  const result = await lane({ executable, secret: account.password || null }).call(call, limitMs, account.signal);
  const { elapsedMs } = result;
  if ('output' in result) {
    const text = result.output.slice(4);
    return { status: Number.parseInt(result.output, 10), headers: {}, text, bytes: text.length, elapsedMs };
  }
  const { cause, detail } = result.failure;
  if (cause === 'timeout')
    return { failure: failure('web-timeout', `${url.host} took over ${limitMs / 1000} s`), elapsedMs };
  return { failure: cause === 'probe-failed' ? failure('web-unreachable', detail) : result.failure, elapsedMs };
}
