import { z } from 'zod';
import { freeText, say } from '../report/phrase';
import type { Phrase } from '../report/value';

const advice = {
  'name-not-found': ['Name not found', 'Check the spelling, and use the full DNS name.'],
  refused: [
    'Connection refused',
    'The host is up, but nothing listens on that port. Run Enable-PSRemoting there or start sshd, and check the port.',
  ],
  unreachable: ['No route to the host', 'Check that the host is on, and that this machine can reach its network.'],
  'connect-timeout': [
    'Timed out while connecting',
    'Check that the host is on and that no firewall drops the port. If it must stay closed, use the offline collector.',
  ],
  timeout: ['Timed out before the probes finished', 'See whether the host is overloaded, or raise the time limit.'],
  'access-denied': [
    'Access denied',
    'For WinRM, use an account in Administrators or Remote Management Users on the host. For SSH, load a key that the host accepts.',
  ],
  'not-trusted': [
    'Not in TrustedHosts',
    'Use the host’s full domain name so that Kerberos applies, connect by HTTPS, or add it to WSMan:\\localhost\\Client\\TrustedHosts.',
  ],
  kerberos: [
    'Kerberos could not authenticate to the host',
    'Use its full domain name, not an address or alias. Outside the domain, choose Negotiate with a user name and HTTPS.',
  ],
  'host-key': ['The SSH host key is unknown or has changed', 'Connect once with ssh and check its fingerprint.'],
  'no-subsystem': [
    'The SSH server has no PowerShell subsystem of that name',
    'Add "Subsystem powershell <path to pwsh> -sshs -NoLogo -NoProfile" to sshd_config on the host.',
  ],
  'no-winrm-client': [
    'This machine’s PowerShell has no WinRM client',
    'Run Jumpbench on Windows, or name the host as ssh://host.',
  ],
  'no-ssh-client': ['SSH needs PowerShell 7.3 or later and ssh on this machine', 'Install both, or use WinRM.'],
  'connection-failed': ['The connection failed', 'Try Enter-PSSession to the host, or use the offline collector.'],
  'execution-policy': [
    'Blocked by execution policy',
    'Group Policy allows only signed scripts, or none. Sign the scripts with a certificate that the machine trusts.',
  ],
  'powershell-missing': [
    'PowerShell was not found on this machine',
    'Install PowerShell, or set JUMPBENCH_POWERSHELL to its full path. Files and snapshots still open without it.',
  ],
  'powershell-broken': [
    'PowerShell did not start on this machine',
    'Check that application control lets you run it. Files and snapshots still open without it.',
  ],
  'probe-failed': [
    'The probe failed',
    'The error comes from the host. Run the script there manually to see where it occurs.',
  ],
  'invalid-result': [
    'The result is not what the probe should return',
    'Check that the files in scripts/probes are the ones that came with this version.',
  ],
  'not-fetched': [
    'The files could not be fetched',
    'Check that the data folder’s disk has room, and run the probe again.',
  ],
  'web-unreachable': [
    'The server did not answer',
    'Check the address and the port, and that the service runs. Only Citrix’s REST API and Monitor are reached through a proxy.',
  ],
  'web-timeout': [
    'Timed out waiting for the answer',
    'See whether the server is overloaded, or raise the parameter wait.',
  ],
  'web-unexpected': [
    'The server gave an unexpected answer',
    'Check that the address is that of the XML service, and that the Broker Service is running.',
  ],
  'no-sdk': [
    'Citrix’s PowerShell SDK is not on this host',
    'Name a delivery controller, or the https:// address of the REST API.',
  ],
  'api-account': [
    'The REST API needs an account',
    'Set the parameter account. For DaaS, that is the client ID, and customer is needed too.',
  ],
  'api-unexpected': [
    'The REST API gave an unexpected answer',
    'Check the address and the account’s rights. On premises it needs Web Studio; without that, name the controller in place of its address.',
  ],
  'monitor-refused': [
    'Monitor refused access',
    'Use a Citrix administrator. The role Read Only Administrator is enough.',
  ],
  'monitor-unexpected': [
    'Monitor gave an unexpected answer',
    'Name a delivery controller, with https:// if Monitor demands TLS. For DaaS, give https://api.cloud.com and the customer.',
  ],
  'proxy-sign-in': [
    'The proxy asks for a sign-in',
    'Jumpbench cannot sign in to a proxy with your Windows logon. Have the address exempted, or name a proxy and its account in HTTPS_PROXY.',
  ],
  'no-pvs': ['The PVS console is not on this host', 'Name a PVS server.'],
  certificate: [
    'The server’s certificate is not trusted',
    'Use the name that is on the certificate, and add its issuer to Windows’ trusted roots. Before Node 22.15, name the issuer’s file in NODE_EXTRA_CA_CERTS.',
  ],
  credentials: [
    'The account was refused',
    'Check its name and password. It was tried on no more hosts after the first refusal, so that it is not locked.',
  ],
  'not-digested': ['Its events could not be summarized', 'Save a snapshot with its events, and report this as a bug.'],
  'unknown-source': ['This version cannot read the evidence of a probe', 'Update Jumpbench.'],
  cancelled: ['Cancelled', 'Run it again when you are ready.'],
  'unreadable-file': ['Could not be read', null],
} as const satisfies Record<string, readonly [problem: string, nextStep: string | null]>;

export type Cause = keyof typeof advice;

/** `detail` is whatever PowerShell, ssh or the file system said. */
export const failureSchema = z.object({ cause: z.enum(Object.keys(advice) as Cause[]), detail: z.string().nullable() });
export type Failure = z.infer<typeof failureSchema>;

export function failure(cause: Cause, detail: string | null = null): Failure {
  return { cause, detail: detail?.replace(/\s+/g, ' ').trim().slice(0, 1000) || null };
}

export interface Explanation {
  problem: Phrase;
  message: Phrase;
  nextStep: Phrase | null;
}

export function explainFailure({ cause, detail }: Failure): Explanation {
  const [problem, nextStep] = advice[cause];
  return {
    problem: [problem],
    message: detail ? say`${[problem]}: ${freeText(detail.replace(/\.$/, ''))}.` : [`${problem}.`],
    nextStep: nextStep && [nextStep],
  };
}

/** For a failure that has reached the window as the message of an error. */
export const tellsOf = (message: string, cause: Cause): boolean => message.includes(advice[cause][0]);

/** Ends a collector's work on its host. What it has recorded is kept. */
export class FailureError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.cause);
    this.failure = failure;
  }
}
