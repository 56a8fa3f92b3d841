import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { jumpbench, valuesOf } from '../support/cli';
import { root, scratchFolder } from '../support/files';
import {
  closedPort,
  constrainedPowerShell,
  holdWine,
  lab,
  linuxHost,
  powershellAfter,
  probeWith,
  reg,
  setRegistry,
  silentPort,
} from '../support/lab';
import { read } from '../support/read';

const unshared = ['--map-root-user', '--net', '--mount'];
const hasNamespaces = lab && spawnSync('unshare', [...unshared, 'ip', 'link', 'add', 'type', 'veth']).status === 0;

describe.skipIf(!hasNamespaces)('namespaces', () => {
  test('between two network namespaces, the probe tells four fates apart, and a real capture of it shows the dead server', async () => {
    const folder = scratchFolder();
    const users = Array.from(
      { length: 30 },
      (_, i) => `"user${i}","\\\\${i < 25 ? 'LIVE' : 'dead'}.test\\home\\user${i}","\\\\live.test\\profiles\\user${i}"`,
    );
    const list = folder.write(
      'users.csv',
      ['#TYPE ADUser', '"SamAccountName","HomeDirectory","ProfilePath"', ...users].join('\r\n'),
    );
    const probe = [
      process.execPath,
      join(root, 'dist/node/cli.js'),
      'probe',
      'user-paths',
      '--json',
      '--param',
      `list=${list}`,
      '--param',
      'paths=\\\\closed.test\\a;\\\\gone.test\\b;\\\\%site%\\c',
    ];
    const { stdout } = await promisify(execFile)(
      'unshare',
      [...unshared, 'bash', join(import.meta.dirname, 'two-namespaces.sh'), ...probe],
      {
        env: { ...process.env, CAPTURE: folder.at('real.pcapng') },
        timeout: 120_000,
      },
    );
    const json = JSON.parse(stdout);
    expect(valuesOf(json, 'server.state')).toEqual({
      'live.test': 'answers',
      'dead.test': 'silent',
      'closed.test': 'refused',
      'gone.test': 'no-such-name',
      '%site%': 'unknown',
    });
    expect(json.headline).toBe(
      'dead.test, in HomeDirectory of user25, user26, user27 and 2 more, resolves in DNS, but does not answer on port 445. Not checked: %site%.',
    );

    const capture = await read([folder.at('real.pcapng')]);
    expect(capture.findings).toMatchObject([
      { id: 'unreachable-server', subject: '198.51.100.3:445', outcome: 'problem' },
    ]);
    expect(capture.valuesOf('unreachable-server.wait')['198.51.100.3:445']).toBeGreaterThan(0.9);
    const connections = await capture.sql(
      "SELECT dst, count(DISTINCT src_port) AS n FROM packets WHERE flags = 'SYN' GROUP BY 1 ORDER BY 1",
    );
    expect(connections).toEqual([2, 3, 4].map((last) => ({ dst: `198.51.100.${last}`, n: 1 })));
  });
});

describe.skipIf(!lab)('user-paths', () => {
  test('under Wine, it reads the registry’s paths, and a failed second hop is no dead server', async () => {
    await holdWine();
    const sid = 'S-1-5-21-1-2-3-1101';
    const profile = `HKLM\\SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion\\ProfileList\\${sid}`;
    reg('add', profile, '/v', 'ProfileImagePath', '/d', 'C:\\Users\\user01.SAMPLE', '/f');
    onTestFinished(() => void reg('delete', profile, '/f'));
    setRegistry(profile, 'CentralProfile', 'REG_SZ', '\\\\127.0.0.1\\profiles\\user01');
    setRegistry(
      'HKLM\\SOFTWARE\\FSLogix\\Profiles',
      'CCDLocations',
      'REG_SZ',
      'type=smb,connectionString=\\\\127.0.0.1\\a;type=smb,connectionString=\\\\127.0.0.2\\b',
    );
    const noSecondHop = `function New-Object { if ($args[0] -like 'Directory*') { throw 'An operations error occurred.' } else { Microsoft.PowerShell.Utility\\New-Object @args } }`;
    const json = await probeWith(noSecondHop, 'user-paths', [
      '--param',
      'user=SAMPLE\\user01',
      '--param',
      `port=${await silentPort()}`,
      '--param',
      'deadline-ms=9000',
    ]);

    expect(json.tables[0].rows.map(([server, state, , , setting]) => [server, state, setting])).toEqual([
      ['127.0.0.2', 'Refused', 'FSLogix\\Profiles\\CCDLocations'],
      ['127.0.0.1', 'Answers', 'Roaming profile'],
      ['127.0.0.1', 'Answers', 'FSLogix\\Profiles\\CCDLocations'],
    ]);
    expect(json.findings.filter(({ id }) => id === 'unreachable-server').map(({ outcome }) => outcome)).toEqual(['ok']);
    expect(json.findings.find(({ subject }) => subject === 'directory')).toMatchObject({
      outcome: 'unknown',
      reason: expect.stringContaining('second hop'),
    });
  });

  test('the directory, here a stand-in, is asked from this machine, and its paths are tried from the host', async () => {
    const user = `[pscustomobject]@{ Properties = @{ homedirectory = @('\\\\127.0.0.1\\home\\user01') } }`;
    const directory = `$env:OS = 'Windows_NT'; function New-Object { if ($args[0] -like 'Directory*') { [pscustomobject]@{} | Add-Member ScriptMethod FindOne { ${user} } -PassThru } else { Microsoft.PowerShell.Utility\\New-Object @args } }`;
    const parameters = ['--param', 'user=user01', '--param', `port=${await closedPort()}`];
    const { json } = await jumpbench(['probe', 'user-paths', '--json', '--host', linuxHost(2), ...parameters], {
      env: powershellAfter(directory),
    });
    expect(json.headline).toMatch(/^127\.0\.0\.1, in homeDirectory of user01, refuses port/);
  });

  test('Constrained Language Mode leaves the servers unknown, and a list with no path is refused', async () => {
    const probe = (...parameters) => [
      'probe',
      'user-paths',
      '--json',
      ...parameters.flatMap((one) => ['--param', one]),
    ];
    const { json } = await jumpbench(probe('paths=\\\\127.0.0.1\\a', `port=${await closedPort()}`), {
      env: constrainedPowerShell(),
    });
    expect(json.findings).toMatchObject([{ outcome: 'unknown', reason: expect.stringContaining('Constrained') }]);
    expect(await jumpbench(probe(`list=${scratchFolder().write('users.csv', 'Name\nuser01\n')}`))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('holds no UNC path'),
    });
  });
});
