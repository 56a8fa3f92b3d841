import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { inject, onTestFinished } from 'vitest';
import { parseHostAddress } from '../../app/core/evidence/host-address';
import { sessionTarget } from '../../app/engine/collecting/connection';
import { jumpbench } from './cli';
import { scratchFolder } from './files';
import { powershell } from './powershell';

export { closedPort, silentPort } from './ports';

/** Null off Debian. */
export const lab = inject('lab');
if (lab === undefined) throw new Error('A test that uses the lab belongs in a file named *.lab.test.ts.');

export const linuxHost = (n) => `ssh://127.0.0.${n}:${lab.sshPort}`;
export const linuxTarget = () => sessionTarget(parseHostAddress(linuxHost(2)), null, 60);
export const wineHost = (n) => `${linuxHost(n)}/winps`;

/** Test files run side by side, and there is one Wine registry. A test that uses Wine first waits for its turn. */
export async function holdWine() {
  for (;;) {
    const lock = createServer().listen(`\0jumpbench-wine-${lab.sshPort}`);
    if (await once(lock, 'listening').catch(() => null)) return onTestFinished(() => void lock.close());
    await setTimeout(50);
  }
}

/** Makes PowerShell for Windows, under Wine, the local shell. */
export const underWine = () => ({ JUMPBENCH_POWERSHELL: lab.winePowerShell });

/** Wine's own reg.exe: a reader and writer of the registry that owes nothing to the probes. */
export function reg(...args) {
  return String(
    spawnSync(lab.env.LAB_WINE, ['reg', ...args], { stdio: ['ignore', 'pipe', 'ignore'], timeout: 30_000 }).stdout,
  );
}

/** Sets a value until the test ends. */
export function setRegistry(key, name, type, value) {
  reg('add', key, '/v', name, '/t', type, '/d', String(value), '/f');
  onTestFinished(() => void reg('delete', key, '/v', name, '/f'));
}

export const memoryManagementKey = 'HKLM\\SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Memory Management';

/** PowerShell's own switch for behaving as if an application control policy were enforced. */
export const lockDownWine = () =>
  setRegistry(
    'HKLM\\SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Environment',
    '__PSLockdownPolicy',
    'REG_SZ',
    4,
  );

/** A launcher for pwsh that runs one line before the engine's commands, and may keep a copy of those. */
export function powershellAfter(line, copy = '/dev/null') {
  const folder = scratchFolder();
  const first = folder.write('first', `${line}\n`);
  return {
    JUMPBENCH_POWERSHELL: folder.write(
      'pwsh',
      `#!/bin/bash\nexec pwsh "$@" < <(cat '${first}'; exec tee -a '${copy}')\n`,
      0o755,
    ),
  };
}

export const constrainedPowerShell = () =>
  powershellAfter('$ExecutionContext.SessionState.LanguageMode = "ConstrainedLanguage"');

/** The command line of every live process. */
export function commandLines() {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') || [];
      } catch {
        return [];
      }
    });
}

/** Runs a real probe under Wine, after these stand-ins for cmdlets that Wine cannot serve. `collected` is what left it. */
export async function probeWith(standIns, probe, options = []) {
  const folder = scratchFolder();
  await jumpbench(['collector', probe, ...options, '--out', folder.at('collect.ps1')]);
  await powershell(
    `${standIns}\n& 'Z:${folder.at('collect.ps1')}' -OutFile 'Z:${folder.at('out.json')}'`,
    lab.winePowerShell,
  );
  const { json } = await jumpbench(['analyze', folder.at('out.json'), '--json']);
  return { ...json, collected: readFileSync(folder.at('out.json'), 'utf8') };
}

/** The keys that the registry benchmark has left in Wine's registry. */
export const scratchKeys = () =>
  ['HKCU', 'HKLM'].flatMap((hive) => reg('query', `${hive}\\Software`).match(/Jumpbench-Scratch-\w+/g) ?? []);

/** One line that stands in for WinRM's cmdlets. Its sessions run probes on this machine. */
export const winrmStandIns = (newSession) =>
  [
    'function New-PSSessionOption($OpenTimeout, $IdleTimeout) { $PSBoundParameters }',
    `function New-PSSession { [CmdletBinding()] param($ComputerName, $Port, $UseSSL, $Authentication, $SessionOption, $Credential) ${newSession} }`,
    'function Invoke-Command($Session, $FilePath, $ArgumentList) { & $FilePath @ArgumentList }',
    'function Remove-PSSession { }',
  ].join('; ');

/** WinRM's port, open on these loopback addresses. */
export async function winrmPort(...lastParts) {
  let port = 0;
  for (const last of lastParts) {
    const server = createServer((socket) => socket.destroy()).listen(port, `127.0.0.${last}`);
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    port = server.address().port;
  }
  return port;
}
