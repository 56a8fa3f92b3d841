import { getProxyForUrl } from 'proxy-from-env';
import { probePath } from '../locations';
import { findPowerShell } from '../powershell/executable';
import type { Lane } from '../powershell/pool';

const limitMs = 30_000;

/** The proxy for an address: by HTTPS_PROXY and NO_PROXY if the first is set, and else as Windows has it. Empty for none. */
export async function systemProxy({ origin, hostname }: URL, lane: Lane, signal: AbortSignal): Promise<string> {
  if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) return '';
  const executable = process.platform === 'win32' && !process.env.HTTPS_PROXY && findPowerShell();
  if (!executable) return getProxyForUrl(origin);
  const call = { scriptPath: probePath('engine', 'Get-SystemProxy.ps1'), arguments: [origin], target: null };
  const result = await lane({ executable, secret: null }).call(call, limitMs, signal);
  return 'output' in result ? result.output : '';
}
