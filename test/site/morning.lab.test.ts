import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readSnapshot } from '../../app/engine/files/snapshot-files';
import { exampleMachine, exampleSession, exampleSite, lostContact, switchedOff } from '../../app/sources/site/example';
import { serve } from '../support/citrix-stand-ins';
import { jumpbench } from '../support/cli';
import { scratchFolder } from '../support/files';
import { holdWine, lab, probeWith, winrmPort } from '../support/lab';
import { certificate, controller } from './stand-ins';

const portOption = async (...lastParts) => ['--port', String(await winrmPort(...lastParts))];

function siteWith(changes, more = {}) {
  const machines = Object.entries({ 2: {}, ...changes }).map(([last, own]) =>
    exampleMachine('', { name: `127.0.0.${last}`, group: 'Payroll', ...own }),
  );
  const site = exampleSite(machines, more);
  return { ...site, controllers: [{ ...site.controllers[0], name: '127.0.0.1' }] };
}
const standings = ({ findings }) =>
  findings
    .filter(({ outcome }) => outcome === 'problem')
    .map(({ id, subject, standing }) => `${id} ${subject} ${standing}`);
const tableIn = ({ tables }, title) => tables.find((one) => one.title === title).rows;

const disk = 'd15c0000-0000-0000-0000-000000000001';
const device = (DeviceName, DiskVersion, Status) => ({
  DeviceName,
  DiskLocatorId: disk,
  Active: Status !== '',
  DiskVersion,
  DiskVersionAccess: 0,
  Status,
  AdPassword: 'hunter2',
});
const Pvs = {
  Device: [device('VDA1', 7, '3,100'), device('VDA2', 6, '1500,12'), device('VDA3', 0, '')],
  Disk: { DiskLocatorId: disk, DiskLocatorName: 'Server2022', StoreName: 'Store', WriteCacheType: 9 },
  Version: [
    { Version: 6, Access: 0 },
    { Version: 7, Access: 0 },
    { Version: 8, Access: 0, IsPending: true },
    { Version: 9, Access: 2 },
  ],
  Inventory: [
    { Version: 7, ServerName: 'PVS01', State: 0 },
    { Version: 7, ServerName: 'PVS02', State: 1 },
    { Version: 9, ServerName: 'PVS01', State: 1 },
  ],
};

describe.skipIf(!lab)('the morning check, on stand-ins', () => {
  test('it says what is new, and an accepted problem stays in sight without failing it', async () => {
    const [{ env, become }, port] = [controller(), await portOption(1)];
    const run = (...args) => jumpbench(args, { env });
    const check = (...args) => run('morning', ...args, ...port, '--fail-on', 'warning', '--json');

    become(siteWith({ 3: switchedOff }));
    const first = await check('127.0.0.1', '--param', 'skip=certificates rds-licensing');
    expect([first.code, first.json.verdict]).toEqual([0, 'clear']);

    become(siteWith({ 3: switchedOff, 4: lostContact }));
    const second = await check();
    expect([second.code, standings(second.json)]).toEqual([3, ['machine-unregistered 127.0.0.4 new']]);
    expect(second.json.headline).toMatch(
      /^1 problem is new since the last check: 127.0.0.4 is unregistered \(ContactLost\)\./,
    );
    expect(tableIn(second.json, 'Unregistered machines, from both sides')).toEqual([
      [
        '127.0.0.4',
        expect.stringContaining('ContactLost'),
        expect.stringMatching(/^It could not be asked. Connection refused/),
      ],
    ]);

    const accept = (until) =>
      run('site', 'accept', 'machine-unregistered', '127.0.0.4', '--reason', 'Being rebuilt', '--until', until);
    expect((await accept('2020-01-01')).stderr).toContain('today or later');
    await accept('2999-01-01');
    const third = await check();
    expect([third.code, third.json.verdict, third.json.headline]).toEqual([
      0,
      'problems',
      'No problem is open, and 1 is accepted.',
    ]);
    expect(third.json.findings.find(({ standing }) => standing).reason).toMatch(
      /^Accepted until 2999-01-01: Being rebuilt\./,
    );

    become(siteWith({ 3: switchedOff, 4: { ...lostContact, deregistrationReason: 'AgentNotContactable' } }));
    const other = await check('--param', 'skip=certificates rds-licensing vda');
    expect([other.code, other.json.warnings[0].message]).toEqual([
      3,
      expect.stringMatching(/leaves out certificates, rds-licensing and vda/),
    ]);

    // The acceptance runs out, and in between the site cannot be read once.
    const path = `${env.JUMPBENCH_HOME}/sites.json`;
    writeFileSync(path, readFileSync(path, 'utf8').replace('2999-01-01', '2020-01-01'));
    const blind = await jumpbench(['morning', ...port, '--json'], {
      env: { ...env, FAILS: 'Machine', FAILS_AFTER: '-1' },
    });
    expect(blind.json.verdict).toBe('incomplete');
    const last = await check();
    expect([last.code, standings(last.json)]).toEqual([3, ['machine-unregistered 127.0.0.4 null']]);
  });

  test('it goes on to the failing VDA, PVS, StoreFront and its gateway, and a redacted export names none of them', async () => {
    const [{ env, become }, port, folder] = [controller(), await portOption(1, 2, 4, 5, 6), scratchFolder()];
    const tls = certificate('gateway', { days: 20 });
    const gateway = await serve(() => '', tls);
    const sessions = ['127.0.0.5', 'ssh://127.0.0.7', 'local'].map((launchedBy) =>
      exampleSession('user1', { launchedBy }),
    );
    become(siteWith({ 4: lostContact }, { sessions }), { Gateway: `${gateway}/vpn`, Pvs });
    const { json } = await jumpbench(
      ['morning', '127.0.0.1', '--param', 'pvs=127.0.0.6', ...port, '--save', folder.at('a.jbench'), '--json'],
      { env: { ...env, NODE_EXTRA_CA_CERTS: tls.path } },
    );
    expect([json.errors, json.sources.map(({ source }) => source)]).toEqual([
      [],
      [...[1, 6, 4, 5, 2].map((last) => `127.0.0.${last}`), gateway],
    ]);
    expect(standings(json).sort()).toEqual([
      `certificate-expiry ${new URL(gateway).host} null`,
      'machine-unregistered 127.0.0.4 null',
      'pvs-replication PVS02 null',
      'pvs-retries VDA2 null',
    ]);
    expect(json.findings.find(({ id }) => id === 'pvs-old-version').title).toMatch(
      /^Not yet on version 7 of Store.Server2022.*: VDA2$/,
    );
    expect(tableIn(json, 'What expires')).toMatchObject([{ 1: 'Certificate', 2: 19 }]);

    await jumpbench(['export', folder.at('a.jbench'), '--redact', '--out', folder.at('b.jbench')], { env });
    const shared = JSON.stringify(await readSnapshot(folder.at('b.jbench')));
    expect(shared.match(/127\.0\.0|PVS02|VDA2|Server2022|hunter2|Payroll/gi)).toBeNull();
  });

  test('PVS that it cannot find, or a damaged list of sites, is no all-clear', async () => {
    const { env, become } = controller();
    become(siteWith({}, { catalogs: [{ name: 'Server 2022', provisioning: 'PVS' }] }));
    const check = () =>
      jumpbench(['morning', 'local', '--param', 'skip=certificates rds-licensing', '--json'], { env });
    expect((await check()).json.verdict).toBe('incomplete');
    writeFileSync(`${env.JUMPBENCH_HOME}/sites.json`, '{"version":1,"da');
    expect(await check()).toMatchObject({ code: 2, stderr: expect.stringContaining('it is damaged') });
  });

  test('a site that was added lends its groups to any probe', async () => {
    const [{ env, become }, port] = [controller(), await portOption(1)];
    become(siteWith({ 3: { hasOldImage: true }, 4: { ...switchedOff, hasOldImage: true } }));
    await jumpbench(['site', 'add', '127.0.0.1', ...port], { env });
    const { json } = await jumpbench(['probe', 'host', '--group', 'server 2022 old image', ...port, '--json'], { env });
    expect([json.sources.map(({ source }) => source), json.warnings.map(({ message }) => message)]).toEqual([
      ['127.0.0.3'],
      ['Left out 1 machine for being off: 127.0.0.4.'],
    ]);
  });

  test('under Wine, 0 days of RDS grace are a problem only without a licence server', async () => {
    await holdWine();
    const withServers = (list) =>
      probeWith(
        `function Test-Path { $true }
         function Get-WinEvent { }
         function Get-CimInstance { @{ Caption = 'Windows Server 2022'; TerminalServerMode = 1; LicensingName = 'Per User' } }
         function Invoke-CimMethod { @{ ReturnValue = 0; DaysLeft = 0; SpecifiedLSList = @(${list}) } }`,
        'rds-licensing',
      );
    const [licensed, unlicensed] = [await withServers("'rds01'"), await withServers('')];
    expect([licensed.verdict, unlicensed.headline]).toEqual([
      'clear',
      expect.stringMatching(/no RDS licence server, and its grace period is over/),
    ]);
  });
});
