import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sampleSite } from '../../app/diagnostics/site/samples';
import { exampleMachine, exampleSite, switchedOff } from '../../app/sources/site/example';
import { jumpbench, valuesOf } from '../support/cli';
import { scratchFolder } from '../support/files';
import { closedPort, lab, powershellAfter } from '../support/lab';
import { powershell } from '../support/powershell';
import { restApi, sdkObjects, secret, standIns } from './stand-ins';

const siteFile = (site) => scratchFolder().write('site.json', JSON.stringify(sdkObjects(site)));
const problemsIn = ({ findings }) =>
  findings
    .filter(({ outcome }) => outcome === 'problem')
    .map(({ id, subject }) => `${id} ${subject}`)
    .sort();

const bySdk = async (site, env = {}) =>
  (
    await jumpbench(['probe', 'site', '--json'], {
      env: { ...powershellAfter(standIns), SITE: siteFile(site), ...env },
    })
  ).json;

async function byRest(site, options = {}, password = secret) {
  const { url, calls, env } = await restApi(site, options);
  const parameters = ['account=reader', ...(options.isCloud ? ['customer=acme'] : [])].flatMap((one) => [
    '--param',
    one,
  ]);
  const { json, stdout } = await jumpbench(
    ['probe', 'site', '--host', url, ...parameters, '--password-stdin', '--json'],
    { input: password, env },
  );
  expect(stdout).not.toContain(password);
  return { ...json, calls };
}

async function byExport(site, save, isWhole = true) {
  const folder = scratchFolder();
  const lines = ['Machine', 'Session'].map(
    (kind) => `${isWhole ? `$objects.${kind}` : `Get-Broker${kind}`} | ${save} '${folder.at(kind)}'`,
  );
  await powershell([`$env:SITE = '${siteFile(site)}'`, standIns, ...lines].join('\n'));
  return (await jumpbench(['analyze', folder.path, '--json'])).json;
}

const halfOff = () =>
  exampleSite(Array.from({ length: 300 }, (_, i) => exampleMachine(`vda${i}`, i % 2 ? switchedOff : {})));

describe.skipIf(!lab)('a site, on stand-ins', () => {
  const doors = [
    ['the SDK', bySdk],
    ['REST on premises', byRest],
    ['REST for DaaS', (site) => byRest(site, { isCloud: true })],
    ['Export-Csv', (site) => byExport(site, 'Export-Csv -IncludeTypeInformation -Encoding unicode')],
    ['ConvertTo-Json', (site) => byExport(site, 'ConvertTo-Json -EnumsAsStrings | Set-Content')],
  ];

  test.each(doors)('%s gives the sample’s findings', async (_, read) => {
    const json = await read(sampleSite());
    expect([json.errors, valuesOf(json, 'site.machines')]).toEqual([[], { Office: 80, Finance: 3, Desktops: 220 }]);
    expect(problemsIn(json)).toEqual([
      'group-no-capacity Finance',
      'machine-fault vda012.example.com',
      'machine-load vda023.example.com',
      ...['fin001', 'fin002', 'fin003', 'vda007'].map((name) => `machine-unregistered ${name}.example.com`),
      'stuck-session EXAMPLE\\user42',
    ]);
    expect(json.headline).toBe(
      'Finance cannot accept new sessions. 4 machines are unregistered. The site has 3 more problems.',
    );
  });

  test.each(doors.slice(0, 4))('by %s, a site with half its machines off is clear', async (_, read) => {
    const { verdict, headline } = await read(halfOff());
    expect([verdict, headline]).toEqual([
      'clear',
      'No problem was found in 300 machines (150 registered, 150 off) and 1 session.',
    ]);
  });

  const onSecondPage = (answer) => ({
    spoil: (path, from, page) => (path === '/Machines' && from === 100 ? answer(page) : null),
  });

  test.each([
    ['refused by the SDK', (site) => bySdk(site, { FAILS: 'Session', FAILS_AFTER: '-1' })],
    ['cut off in the SDK', (site) => bySdk(site, { FAILS: 'Machine', FAILS_AFTER: '1' })],
    [
      'refused by REST',
      (site) =>
        byRest(
          site,
          onSecondPage(() => [403, {}, '']),
        ),
    ],
    [
      'ended early by REST',
      (site) =>
        byRest(
          site,
          onSecondPage((page) => JSON.stringify({ ...page, ContinuationToken: null })),
        ),
    ],
    [
      'endless by REST',
      (site) =>
        byRest(
          site,
          onSecondPage((page) => JSON.stringify({ ...page, ContinuationToken: '+/100' })),
        ),
    ],
    ['exported with the limit of 250', (site) => byExport(site, 'Export-Csv', false)],
  ])('a listing that is %s is not clear, and keeps what was read', async (_, read) => {
    const json = await read(halfOff());
    expect([json.verdict, valuesOf(json, 'site.machines').Office >= 100]).toEqual(['incomplete', true]);
  });

  test('the SDK says who set maintenance mode, and the site’s keys stay on the controller', async () => {
    const folder = scratchFolder();
    await jumpbench(['collector', 'site', '--out', folder.at('collect.ps1')]);
    await powershell(
      `$env:SITE = '${siteFile(sampleSite())}'\n${standIns}\n& '${folder.at('collect.ps1')}' -OutFile '${folder.at('out.json')}'`,
    );
    const { json } = await jumpbench(['analyze', folder.at('out.json'), '--json']);
    expect(json.findings.find(({ id }) => id === 'maintenance-mode').reason).toBe(
      'EXAMPLE\\admin1 set it on vda019.example.com at 2026-02-27 16:10 UTC.',
    );
    expect(readFileSync(folder.at('out.json'), 'utf8')).not.toContain('hunter2');
  });

  test.each([
    [[], ['127.0.0.1', '127.0.0.3'], ['Left out 1 machine for being off: 127.0.0.2.']],
    [['--group', 'office'], ['127.0.0.1'], ['Left out 1 machine for being off: 127.0.0.2.']],
    [['--baseline-group', 'Pilot', '--candidate-group', 'New catalog'], ['127.0.0.1', '127.0.0.3'], []],
  ])(
    '--site with %j takes its hosts from the site, and does not probe those that are off',
    async (options, hosts, notices) => {
      const changes = [{ tags: ['Pilot'] }, switchedOff, { group: 'Test', catalog: 'New catalog' }];
      const site = exampleSite(changes.map((one, i) => exampleMachine('', { ...one, name: `127.0.0.${i + 1}` })));
      const { json } = await jumpbench(
        ['probe', 'host', '--site', 'local', ...options, '--port', String(await closedPort()), '--json'],
        {
          env: { ...powershellAfter(standIns), SITE: siteFile(site) },
        },
      );
      expect([json.sources.map(({ source }) => source), json.warnings.map(({ message }) => message)]).toEqual([
        hosts,
        notices,
      ]);
    },
  );

  test('--site refuses a list that it could not read', async () => {
    const env = { ...powershellAfter(standIns), SITE: siteFile(halfOff()), FAILS: 'Machine', FAILS_AFTER: '-1' };
    expect(await jumpbench(['probe', 'host', '--site', 'local'], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Insufficient'),
    });
  });

  test('--site does not pass a scoped view off as the site', async () => {
    const site = halfOff();
    const env = { ...powershellAfter(standIns), SITE: siteFile({ ...site, machines: site.machines.slice(0, 2) }) };
    expect(await jumpbench(['probe', 'host', '--site', 'local'], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not the whole site'),
    });
  });

  test('a host without the SDK says so', async () => {
    const { json } = await jumpbench(['probe', 'site', '--json']);
    expect(json.errors).toMatchObject([{ message: expect.stringContaining('SDK is not on this host') }]);
  });

  test('the REST API is reached through the proxy, and selftest tries it', async () => {
    const { url, env } = await restApi(sampleSite(), { names: 'DNS:citrix.invalid' });
    const asked = new Set();
    const proxy = createServer().on('connect', (request, client) => {
      asked.add(request.url);
      const server = connect(new URL(url).port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
      pipeline(client, server, client, () => {});
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const signedIn = ['--user', 'reader', '--password-stdin'];
    const { json } = await jumpbench(['probe', 'site', '--host', 'https://citrix.invalid', ...signedIn, '--json'], {
      input: secret,
      env: { ...env, HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}` },
    });
    expect([json.errors, [...asked]]).toEqual([[], ['citrix.invalid:443']]);
    expect(json.findings.find(({ id }) => id === 'maintenance-mode').reason).toMatch(/^EXAMPLE.admin1 set it/);

    const direct = await restApi(halfOff());
    const { stdout } = await jumpbench(['selftest', '--host', direct.url, ...signedIn], {
      input: secret,
      env: direct.env,
    });
    expect(stdout).toMatch(
      /pass {2}Probe site: No problem was found in 300 machines.*FAIL {2}Probe monitor: .*HTTP 404/s,
    );
  });

  test('a wrong secret is tried once', async () => {
    const { errors, calls } = await byRest(halfOff(), {}, 'mistyped');
    expect([errors[0].cause, calls]).toEqual(['credentials', ['POST /tokens']]);
  });

  test('a certificate that is about to end is mentioned', async () => {
    const { verdict, warnings } = await byRest(halfOff(), { days: 5 });
    expect([verdict, warnings]).toMatchObject([
      'clear',
      [{ message: expect.stringMatching(/^The certificate of 127.* ends on/) }],
    ]);
  });

  test('JSON whose states are numbers is refused, with the way out', async () => {
    const { errors } = await byExport(halfOff(), 'ConvertTo-Json | Set-Content');
    expect(errors).toMatchObject([{ message: expect.stringMatching(/RegistrationState is a number.*Export-Csv/) }]);
  });
});
