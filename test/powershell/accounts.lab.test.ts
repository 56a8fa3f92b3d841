// There is no WinRM to be had here, so its cmdlets are stand-ins, which count the logons as a domain would.
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { broker } from '../support/citrix-stand-ins';
import { briefly, causesOf, jumpbench } from '../support/cli';
import { scratchFolder } from '../support/files';
import { closedPort, lab, powershellAfter, silentPort, winrmStandIns } from '../support/lab';
import { addHosts, openWindow } from '../support/window';

/** Each account's password is its own name and "ä". `denied` are the hosts on which none has the rights. */
async function domain(count, { denied = [], refusal = 'LogonFailure' } = {}) {
  const log = scratchFolder().at('logons');
  const ports = await Promise.all(Array.from({ length: count }, silentPort));
  const newSession = [
    '$isRight = $Credential.GetNetworkCredential().Password -ceq $Credential.UserName + [char]228',
    `sh -c "echo $($Credential.UserName) $Port $isRight >> ${log}"`,
    `if (-not $isRight) { Write-Error Fehler -ErrorId '${refusal},PSSessionOpenFailed' }`,
    `if ($Port -in @(${denied.map((i) => ports[i])})) { Write-Error Fehler -ErrorId 'AccessDenied,PSSessionOpenFailed' }`,
    "@{ State = 'Opened' }",
  ];
  const logons = () =>
    (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []).map((one) => one.split(' '));
  return {
    hosts: ports.map((port) => `127.0.0.1:${port}`),
    env: powershellAfter(winrmStandIns(newSession.join('; '))),
    failedCount: () => logons().filter(([, , isRight]) => isRight === 'False').length,
    usersOf: () => ports.map((port) => logons().find(([, at]) => at === String(port))?.[0]),
  };
}

const hostOptions = (hosts) => hosts.flatMap((host) => ['--host', host]);
const asOps = ['--user', 'ops', '--password-stdin'];
const causesIn = (json, hosts) => hosts.map((host) => causesOf(json)[host] ?? null);

describe.skipIf(!lab)('one wrong password costs one failed logon', () => {
  test.each([
    ['Kerberos', 'LogonFailure', ['host']],
    ['Negotiate, which only denies access', 'AccessDenied', ['host', '--auth', 'negotiate']],
    ['an account that is locked', '1909', ['host']],
    ['samplers and benchmarks', 'LogonFailure', ['counters', 'system-benchmark', ...briefly]],
  ])('on twelve hosts, with %s', async (_, refusal, options) => {
    const { hosts, env, failedCount } = await domain(12, { refusal });
    const dead = `127.0.0.1:${await closedPort()}`;
    const { code, json } = await jumpbench(
      ['probe', ...options, '--json', ...asOps, ...hostOptions([dead, ...hosts])],
      {
        env,
        input: 'typo',
      },
    );
    expect([code, failedCount()]).toEqual([1, 1]);
    expect(causesIn(json, [dead, ...hosts])).toEqual(['refused', ...hosts.map(() => 'credentials')]);
  });

  test('over WinRM and HTTP together, and in the self-test', async () => {
    const [{ env, failedCount, hosts }, { url, seen }] = [await domain(1), await broker()];
    const both = ['probe', 'host', 'broker-watch', '--host', new URL(url).host, '--param', 'allow-http=yes'];
    await jumpbench([...both, ...asOps], { env, input: 'typo' });
    expect([failedCount(), seen.passwords]).toEqual([0, 1]);
    const { code } = await jumpbench(['selftest', '--host', hosts[0], ...asOps], { env, input: 'typo' });
    expect([code, failedCount()]).toEqual([1, 1]);
  });

  test.each([0, 2])('a right password that lacks rights on host %i costs only that host', async (position) => {
    const { hosts, env, failedCount } = await domain(3, { denied: [position] });
    const { json } = await jumpbench(['probe', 'host', '--json', ...asOps, ...hostOptions(hosts)], {
      env,
      input: 'opsä\r\n',
    });
    expect([failedCount(), causesOf(json)]).toEqual([0, { [hosts[position]]: 'access-denied' }]);
  });

  test('groups have accounts of their own, and one that is refused does not stop the others', async () => {
    const { hosts, env, failedCount, usersOf } = await domain(5);
    const groups = ['VDAs', 'Controllers', 'VDAs', 'Controllers', 'Other'];
    const list = scratchFolder().write(
      'hosts.csv',
      ['Host,Group', ...hosts.map((host, i) => `${host},${groups[i]}`)].join('\n'),
    );
    const accounts = ['--user', 'ops', '--group-user', 'vdas=tier2', '--group-user', 'Controllers=tier0'];
    const { json } = await jumpbench(
      [
        'probe',
        'host',
        '--json',
        '--hosts',
        list,
        ...accounts,
        ...['A', 'B', 'C'].flatMap((name) => ['--password-env', name]),
      ],
      { env: { ...env, A: 'opsä', B: 'tier2ä', C: 'typo' } },
    );
    expect(causesIn(json, hosts)).toEqual([null, 'credentials', null, 'credentials', null]);
    expect([failedCount(), usersOf().filter(Boolean).sort()]).toEqual([1, ['ops', 'tier0', 'tier2', 'tier2']]);
  });

  test('a password that a pipe has damaged is not tried, or is named as the likely cause', async () => {
    const { hosts, env, failedCount } = await domain(1);
    const probe = (input) => jumpbench(['probe', 'host', ...asOps, '--host', hosts[0]], { env, input });
    expect(await probe(Buffer.from('ops\x84', 'latin1'))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not UTF-8'),
    });
    expect(failedCount()).toBe(0);
    expect((await probe('ops?')).stderr).toMatch(/question mark.*--password-env/);
  });

  test('in the window, each account’s password is asked for, and counting the users does not spend a second logon', async () => {
    const { hosts, env, failedCount, usersOf } = await domain(3);
    const window = await openWindow({ env });
    const { page, button } = window;
    await addHosts(window, hosts.slice(0, 2), 'VDAs');
    await addHosts(window, hosts.slice(2), 'Controllers');
    await page.getByLabel('Account for VDAs').fill('tier2');
    await page.getByLabel('Account for Controllers').fill('tier0');
    await window.inspect('group-accounts');
    await window.go('Run');
    for (const name of [/^VDAs/, /^Controllers/]) await page.getByRole('checkbox', { name }).check();
    await page.getByRole('checkbox', { name: /^System benchmark/ }).check();
    await button('Run probes').click();
    for (const [user, password] of Object.entries({ tier2: 'typo', tier0: 'tier0ä' })) {
      await page.getByLabel(`Password for ${user}`).fill(password);
      await page.keyboard.press('Enter');
    }
    await page.getByText(/The account was refused: tier2 on/).waitFor();
    await window.inspect('account-refused');
    expect([failedCount(), usersOf().filter(Boolean)]).toEqual([1, ['tier2', 'tier0']]);
  });
});
