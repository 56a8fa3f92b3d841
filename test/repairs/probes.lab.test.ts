import { once } from 'node:events';
import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { probePath, remedyPath } from '../../app/engine/locations';
import { exampleCitrixEvents, publishedOutage } from '../../app/sources/event-log/citrix-example';
import { exampleEventXml } from '../../app/sources/event-log/example';
import { jumpbench } from '../support/cli';
import { root, scratchFolder } from '../support/files';
import { closedPort, holdWine, lab, powershellAfter, probeWith, reg, underWine } from '../support/lab';
import { powershell } from '../support/powershell';
import { read } from '../support/read';

const problems = ({ findings }) => findings.filter(({ outcome }) => outcome === 'problem');
const outcomeOfLogs = ({ findings }) => findings.find(({ id }) => id === 'volatile-event-logs').outcome;
const wine = (...lines) => powershell(lines.join('\n'), lab.winePowerShell);

/** Stands in for a controller's registrar. */
async function registrar({ aheadMs = 0, status = 100 } = {}) {
  const server = createServer((_, response) =>
    response.writeHead(404, { Date: new Date(Date.now() + aheadMs).toUTCString() }).end(),
  );
  server.on('checkContinue', ({ url }, response) =>
    status === 100 && url === '/Citrix/CdsController/IRegistrar'
      ? response.writeContinue()
      : response.writeHead(status).end(),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** As some installers write. PowerShell throws on it. */
const overlongDword = Symbol('hex(4):01,00,00,00,00,00,00,00');

/** Adds keys to Wine's registry until the test ends. */
function importKeys(keys) {
  const value = ([name, data]) =>
    `${name ? JSON.stringify(name) : '@'}=${typeof data === 'number' ? `dword:${data.toString(16)}` : (data.description ?? JSON.stringify(data))}`;
  const file = (lines) => `Z:${scratchFolder().write('keys.reg', ['REGEDIT4', '', ...lines, ''].join('\r\n'))}`;
  const removal = file(Object.keys(keys).map((key) => `[-HKEY_LOCAL_MACHINE\\${key}]`));
  reg(
    'import',
    file(
      Object.entries(keys).flatMap(([key, values]) => [
        `[HKEY_LOCAL_MACHINE\\${key}]`,
        ...Object.entries(values).map(value),
      ]),
    ),
  );
  onTestFinished(() => void reg('import', removal));
}

describe.skipIf(!lab)('the probes and remedies of the repairs', () => {
  test('a controller is tried over a real socket: its answer, its clock and its port', async () => {
    const tried = async (port) =>
      problems(
        await read(
          { all: { hosts: ['local'] } },
          { probes: ['vda'], parameters: { controllers: 'localhost', 'registrar-port': String(port) } },
        ),
      ).map(({ title }) => title);
    expect(await tried(await registrar())).toEqual([]);
    expect(await tried(await registrar({ aheadMs: 420_000, status: 503 }))).toEqual([
      expect.stringContaining('answers 503'),
      expect.stringMatching(/clock is (7|6.9\d) min behind/),
    ]);
    expect(await tried(await closedPort())).toEqual([expect.stringContaining('(ConnectionRefused)')]);
  });

  test('a live log’s outage is read, with the host’s clock', async () => {
    const folder = scratchFolder();
    folder.write('events.xml', exampleEventXml(exampleCitrixEvents('ddc1', publishedOutage, Date.now() - 3_600_000)));
    const standIns = `. '${join(root, 'test/logons/Stand-Ins.ps1')}'; $env:COMPUTERNAME = 'DDC1'; function global:Get-Date { [datetime]::Now.AddSeconds(100) }`;
    const { json } = await jumpbench(['probe', 'citrix-events', '--json'], {
      env: { ...powershellAfter(standIns), LOGS: folder.path },
    });
    expect(json.findings.map(({ id, outcome }) => `${id} ${outcome}`).sort()).toEqual([
      'config-sync ok',
      'database-outage problem',
    ]);
    expect(JSON.stringify(json)).toMatch(/ddc1 was (9\d|100)[.\d]* s ahead \(measured\)/);
  });

  test('packages with their own runtime or a large hive are found in real folders', async () => {
    const folder = scratchFolder();
    folder.write('p1/v1/AppxManifest.xml', '<Package><DisplayName>Récords</DisplayName></Package>');
    folder.write('p1/v1/Root/VFS/Windows/winsxs/x86_vc80/msvcr80.dll', '');
    folder.write('p2/v1/Root/App/msvcr80.dll', '');
    folder.write('p2/v1/Registry.dat', Buffer.alloc(2 * 1024 ** 2));
    const result = await read(
      { all: { hosts: ['local'] } },
      { probes: ['app-v'], parameters: { 'package-root': folder.path }, thresholds: { 'large-hive': 2 } },
    );
    expect(problems(result).map(({ title }) => title)).toEqual([
      'The package Récords carries msvcr80.dll in its own winsxs',
      'The package p2 has a hive of 2 MB',
    ]);
  });

  test('under Wine, a VDA’s list, firewall and COM classes come from the registry, and the health check goes by its role', async () => {
    await holdWine();
    const port = await registrar();
    const firewall = 'SOFTWARE\\Policies\\Microsoft\\WindowsFirewall';
    importKeys({
      'SYSTEM\\CurrentControlSet\\Services\\BrokerAgent': { ImagePath: '"C:\\windows\\notepad.exe" -service' },
      'SOFTWARE\\Citrix\\VirtualDesktopAgent': { ListOfDDCs: '(localhost) (127.0.0.1)', ControllerRegistrarPort: port },
      'SOFTWARE\\Classes\\CLSID\\{00000000-0000-4000-8000-000000000001}\\LocalServer32': {
        '': '"C:\\Program Files (x86)\\Citrix\\System32\\SCService64.exe" /x',
      },
      'SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\A': { DisplayName: 'A', NoModify: overlongDword },
      'SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\B': {
        DisplayName: 'Citrix Virtual Delivery Agent',
        DisplayVersion: '2402.1',
      },
      'SYSTEM\\CurrentControlSet\\Services\\Odd': { Tag: overlongDword },
      [`${firewall}\\DomainProfile`]: { EnableFirewall: 1 },
      [`${firewall}\\FirewallRules`]: {
        a: `v2.30|Action=Allow|Active=TRUE|Dir=In|Protocol=6|LPort=${port}|LPort2_10=1400-1500|Name=a|`,
        b: 'v2.30|Action=Allow|Active=TRUE|Dir=In|App=C:\\other.exe|',
        c: 'v2.30|Action=Allow|Active=TRUE|Dir=In|Protocol=6|App=System|TTK2_27=WFDKmDriver|',
      },
    });
    const standIns = `function global:Get-Service { @{ Name = 'BrokerAgent'; Status = 'Running' } }; function global:Test-ComputerSecureChannel { $false }; function global:Resolve-DnsName { @{ Section = 'Answer'; IPAddress = '192.0.2.9' } }`;
    const launcher = powershellAfter(standIns);
    const script = readFileSync(launcher.JUMPBENCH_POWERSHELL, 'utf8').replace(
      'exec pwsh',
      `exec '${underWine().JUMPBENCH_POWERSHELL}'`,
    );
    const { json } = await jumpbench(['probe', 'health', '--json'], {
      env: { JUMPBENCH_POWERSHELL: scratchFolder().write('pwsh', script, 0o755) },
    });
    expect(json.errors).toEqual([]);
    expect(json.findings.map(({ title }) => title)).toEqual(
      expect.arrayContaining([
        'The controllers come from the registry: localhost; then 127.0.0.1',
        `The registrar of localhost on port ${port} answers`,
        '127.0.0.1 is an address, and Kerberos needs the controller’s name',
        'A COM class is registered for SCService64.exe, and the file is missing',
        'The machine’s trust with its domain is broken',
        'Windows Firewall blocks inbound port 2598',
        'The host has no App-V package',
        'The VDA 2402.1 is installed',
        // A build machine need not know its own name.
        expect.stringMatching(/^DNS has 192.0.2.9 for |does not resolve$/),
      ]),
    );
    expect(json.findings.filter(({ id }) => /broker-limits|stream-service/.test(id))).toEqual([]);
  }, 120_000);

  test.each([
    [['MCSPersonality.ini'], 'ddc0.invalid'],
    [['Personality.ini', 'MCSPersonality.ini'], 'ddc1.invalid'],
    [['MCSPersonality.ini', 'Personality.ini'], 'ddc1.invalid'],
  ])('of MCS’s files %j, the newest names the controller', async (names, controller) => {
    const drive = scratchFolder();
    for (const [i, name] of names.entries())
      utimesSync(drive.write(name, `[VdaData]\r\nListOfDDCs=ddc${i}.invalid\r\n`), 1e9 + i, 1e9 + i);
    // Constrained Language Mode has no sockets, so nothing looks these names up.
    const printed = await powershell(
      `$env:OS = 'Windows_NT'; $env:SystemDrive = '${drive.path}'; $ExecutionContext.SessionState.LanguageMode = 'ConstrainedLanguage'
      & '${probePath('Get-VdaFact.ps1')}'`,
    );
    expect(JSON.parse(printed)).toMatchObject({ lists: { mcs: controller }, unread: [] });
  });

  test('under Wine, lost key rights are found, given back, and undone', async () => {
    await holdWine();
    const key = 'SOFTWARE\\WOW6432Node\\Citrix\\IMA';
    importKeys({
      [key]: {},
      'SYSTEM\\CurrentControlSet\\Services\\IMAService': {
        ImagePath: 'C:\\Citrix\\ImaSrv.exe',
        ObjectName: 'NT AUTHORITY\\NetworkService',
      },
    });
    const open = `[Microsoft.Win32.Registry]::LocalMachine.OpenSubKey('${key}', 'ReadWriteSubTree', 'FullControl')`;
    const show = `${open}.GetAccessControl('Access').GetSecurityDescriptorSddlForm('Access')`;
    const before = await wine(
      `$s = New-Object Security.AccessControl.RegistrySecurity; $s.SetSecurityDescriptorSddlForm('D:P(A;CI;KA;;;BA)(A;CI;KR;;;BU)', 'Access'); ${open}.SetAccessControl($s)`,
      show,
    );
    const [finding] = problems(await probeWith('', 'citrix-keys'));
    const rights = /ps1 (.*) -WhatIf/.exec(finding.remedy.command)[1];
    expect(rights).toContain(`-Write '${key}'`);

    const grant = `& 'Z:${remedyPath('Grant-CitrixKeyRight.ps1')}' -Backup 'Z:${scratchFolder().at('backup')}'`;
    expect(await wine(`${grant} ${rights} -WhatIf`, show, `${grant} ${rights}`, `${grant} ${rights}`)).toContain(
      before,
    );
    expect(problems(await probeWith('', 'citrix-keys'))).toEqual([]);
    expect(await wine(`${grant} -Undo`, show)).toBe(before);
  }, 120_000);

  test('under Wine, event logs on a PVS target’s system drive are found, moved by wevtutil, and moved back', async () => {
    await holdWine();
    importKeys({
      'SYSTEM\\CurrentControlSet\\Services\\bnistack\\PvsAgent': { WriteCacheType: 9 },
      // The service does not follow this value.
      'SYSTEM\\CurrentControlSet\\Services\\EventLog\\Own': { File: 'D:\\Own.evtx' },
    });
    const folder = scratchFolder();
    const before = { Own: 'C:\\Logs\\Own.evtx', 'App/Operational': '%SystemRoot%\\App.evtx', Kept: 'E:\\Kept.evtx' };
    const service = `Z:${folder.write('service.json', JSON.stringify(before))}`;
    const state = () => JSON.parse(readFileSync(folder.at('service.json'), 'utf8'));
    const standIns = `function Get-Paths { Get-Content '${service}' | ConvertFrom-Json -AsHashtable }
      function Get-WinEvent { (Get-Paths).GetEnumerator() | ForEach-Object { @{ LogName = $_.Key; LogFilePath = $_.Value; IsEnabled = $true } } }
      function wevtutil($Verb, $Name, $Option) {
        $global:LASTEXITCODE = [int]($Verb -ne 'sl' -or $Option -notlike '/lfn:*' -or $Name -eq $refused)
        if (-not $global:LASTEXITCODE) { $paths = Get-Paths; $paths[$Name] = $Option.Substring(5); $paths | ConvertTo-Json | Set-Content '${service}' }
      }`;
    expect(problems(await probeWith(standIns, 'image'))).toMatchObject([
      { id: 'volatile-event-logs', reason: expect.stringContaining('They are Own and App/Operational.') },
    ]);

    const target = `Z:${folder.at('logs').replaceAll('/', '\\')}`;
    const move = `& 'Z:${remedyPath('Move-EventLog.ps1')}' -Backup 'Z:${folder.at('backup')}' -Folder '${target}'`;
    await wine(standIns, `${move} -WhatIf`, `if (Test-Path '${target}') { throw 'It acted.' }`, move);
    expect(state()).toEqual({
      ...before,
      Own: `${target}\\Own.evtx`,
      'App/Operational': `${target}\\App%4Operational.evtx`,
    });
    expect(outcomeOfLogs(await probeWith(standIns, 'image'))).toBe('ok');
    const refusal = await wine(
      standIns,
      `$refused = 'Own'; try { ${move} -Undo } catch { "$_" }`,
      `$refused = ''; ${move} -Undo`,
    );
    expect([refusal, state(), readdirSync(folder.path)]).toEqual([
      'wevtutil did not move back Own. The backup is kept.',
      before,
      ['logs', 'service.json'],
    ]);
  }, 120_000);

  test('under Wine, a backup that version 0.1 of Move-EventLog wrote still undoes its change', async () => {
    await holdWine();
    const [classic, channel] = [
      'SYSTEM\\CurrentControlSet\\Services\\EventLog\\Own',
      'SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\WINEVT\\Channels\\App/Operational',
    ];
    importKeys({ [classic]: { File: 'D:\\Own.evtx' }, [channel]: { File: 'D:\\App.evtx' } });
    const folder = scratchFolder();
    const backup = folder.write(
      'backup',
      `\ufeff${classic}\tExpandString\t%SystemRoot%\\Own.evtx\r\n${channel}\t\t\r\n`,
    );
    await wine(`& 'Z:${remedyPath('Move-EventLog.ps1')}' -Backup 'Z:${backup}' -Undo`);
    const files = [classic, channel].map((key) => reg('query', `HKLM\\${key}`).match(/REG_.*evtx/)?.[0]);
    expect([files, readdirSync(folder.path)]).toEqual([['REG_EXPAND_SZ    %SystemRoot%\\Own.evtx', undefined], []]);
  });

  test('verbose logging goes on, and off to the same bytes', async () => {
    const folder = scratchFolder();
    const text =
      '<?xml version="1.0"?>\r\n<configuration>\r\n<appSettings><!-- <add key="LogFileName"/> --><add key="LogLevel" value="0"/></appSettings></configuration>';
    const config = folder.write('BrokerAgent.exe.config', text);
    const run = (flag) =>
      powershell(`& '${remedyPath('Set-VdaLogging.ps1')}' -Config '${config}' -Folder '${folder.path}' ${flag}`);
    await run('');
    expect(readFileSync(config, 'utf8')).toMatch(
      /key="LogLevel" value="16".*key="LogFileName" value="[^"]*BrokerAgent.log"/s,
    );
    await run('-Undo');
    expect([readFileSync(config, 'utf8'), readdirSync(folder.path)]).toEqual([text, ['BrokerAgent.exe.config']]);
  });
});
