import { hostname } from 'node:os';
import type { HostAddress } from '../../core/evidence/host-address';
import type { SessionTarget } from '../powershell/wire';
import type { WinrmSettings } from '../requests';

export type WinrmAddress = Extract<HostAddress, { transport: 'winrm' }>;

export const winrmPort = ({ port }: WinrmAddress, settings: WinrmSettings): number =>
  port ?? settings.port ?? (settings.https ? 5986 : 5985);

/** Half of the host's time at most, so that a silent port is reported as such and not as a slow probe. */
export const connectLimitS = (timeoutS: number): number => Math.max(1, Math.min(10, Math.floor(timeoutS / 2)));

/** Null for this machine. */
export function sessionTarget(address: HostAddress, winrm: WinrmSettings, timeoutS: number): SessionTarget | null {
  if (address.transport === 'local') return null;
  if (address.transport === 'ssh') {
    const { name, port, user, subsystem } = address;
    return {
      parameters: {
        HostName: name,
        Subsystem: subsystem,
        ...(port && { Port: port }),
        ...(user && { UserName: user }),
      },
      // Without BatchMode, ssh would wait for a password or a host key's approval at a prompt that nobody sees.
      options: { BatchMode: 'yes', ConnectTimeout: connectLimitS(timeoutS) },
      user: null,
    };
  }
  return {
    parameters: {
      ComputerName: address.name,
      Port: winrmPort(address, winrm),
      UseSSL: winrm.https,
      Authentication: winrm.authentication,
    },
    // A session whose shell was killed would otherwise stay on the host for two hours.
    options: { OpenTimeout: 3000 * connectLimitS(timeoutS), IdleTimeout: 240_000 },
    user: winrm.user,
  };
}

/** The same for every way of naming one endpoint. */
export function machineOf(address: HostAddress): string {
  if (address.transport === 'local') return hostname().toLowerCase();
  if ('url' in address) return new URL(String(address.url)).host;
  const subsystem = address.transport === 'ssh' && address.subsystem !== 'powershell' ? `/${address.subsystem}` : '';
  return `${address.name}${address.port ? `:${address.port}` : ''}${subsystem}`.toLowerCase();
}
