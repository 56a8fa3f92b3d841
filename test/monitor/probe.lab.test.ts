import { describe, expect, test } from 'vitest';
import { readSnapshot } from '../../app/engine/files/snapshot-files';
import { certificate } from '../site/stand-ins';
import { jumpbench, startCli, valuesOf } from '../support/cli';
import { scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { ntlmGate } from './ntlm';
import { base, front, odataServer, todayMs, weekOf } from './stand-ins';

const load = odataServer();
const argsFor = (url, ...more) => ['probe', 'monitor', '--host', url, '--timezone', 'UTC', '--json', ...more];
const probe = async (url, ...more) => (await jumpbench(argsFor(url, ...more))).json;
const problemsIn = ({ findings }) =>
  findings
    .filter(({ outcome }) => outcome === 'problem')
    .map(({ id, subject }) => `${id} ${subject}`)
    .sort();
const middleOf = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
};
const withoutFailures = (visits) => visits.filter(({ kind }) => kind !== 'failure');

describe.skipIf(!lab)('the probe monitor, against a real OData server', () => {
  test('a healthy week is clear, with every logon and no reconnect, and its rows can be queried', async () => {
    const visits = withoutFailures(weekOf());
    const logons = visits.filter(({ kind }) => kind === 'logon');
    // Null is not 0.
    for (const { phases } of logons.slice(0, 0.7 * logons.length)) phases.profile = null;
    const { url, calls } = await front(await load(visits));
    const path = scratchFolder().at('week.jbench');
    const json = await probe(url, '--save', path, '--with-tables');
    expect([json.verdict, json.errors, valuesOf(json, 'monitor.logons')]).toEqual([
      'clear',
      [],
      { [url]: logons.length },
    ]);
    expect(valuesOf(json, 'monitor.phase')).toMatchObject({
      total: middleOf(logons.map(({ phases }) => phases.total)),
      profile: middleOf(logons.flatMap(({ phases }) => phases.profile ?? [])),
    });
    expect(valuesOf(json, 'monitor.phase')).not.toHaveProperty('vm-start');
    expect(calls.filter((call) => call.includes('skiptoken'))).not.toEqual([]);

    const sql =
      'SELECT event, count(*)::int AS n, count(round_trip_ms)::int AS trips FROM monitor_events GROUP BY 1 ORDER BY 1';
    expect((await jumpbench(['query', path, '--sql', sql, '--json'])).json.rows).toEqual([
      { event: 'logon', n: logons.length, trips: logons.length },
      { event: 'reconnect', n: visits.length - logons.length, trips: 0 },
    ]);
  });

  test('it names a slow hypervisor host and a failing gateway, and a redacted export names no one', async () => {
    const harm = ({ machine, gateway }) => ({
      ...(machine.hypervisor === 'esx2.example.com' && { slowMs: { profile: 15_000 } }),
      ...(gateway === '192.0.2.11' && { failureChance: 0.4 }),
    });
    const visits = weekOf({ harm });
    const folder = scratchFolder();
    const json = await probe((await front(await load(visits))).url, '--save', folder.at('a.jbench'));
    expect(problemsIn(json)).toEqual([
      'common-factor 192.0.2.11',
      'common-factor esx2.example.com',
      'connection-failure ConnectionTimeout',
    ]);
    expect(json.findings.find(({ subject }) => subject === 'esx2.example.com').reason).toMatch(
      /^Profile load takes 1\d.* longer\. The effect is 2\.\d\d× \(95% interval .* to .*\)/,
    );
    expect(json.findings.find(({ subject }) => subject === 'ConnectionTimeout').title).toMatch(
      `${visits.length - withoutFailures(visits).length} of ${visits.length} connections`,
    );

    await jumpbench(['export', folder.at('a.jbench'), '--redact', '--out', folder.at('b.jbench')]);
    expect(
      JSON.stringify(await readSnapshot(folder.at('b.jbench'))).match(
        /SAMPLE\\|user\d\d|PC-1|192\.0\.2|10\.1\.\d|esx2|vda0|Finance/g,
      ),
    ).toBeNull();
  });

  test('a user is found by any of their names in a handful of requests, and their text stays a value', async () => {
    const harm = ({ user }) => user === 'SAMPLE\\user07' && { slowMs: { profile: 40_000 } };
    const { url, calls } = await front(await load(withoutFailures(weekOf({ harm }))));
    const folder = scratchFolder();
    for (const name of ['USER07', 'sample\\user07', 'user07@example.com', "07 o'person"]) {
      calls.length = 0;
      const { headline } = await probe(url, '--param', `user=${name}`, '--save', folder.at('a.jbench'));
      expect([headline, calls.length <= 10]).toEqual([
        expect.stringMatching(/^SAMPLE.user07 took .* Only this user is affected: .* Profile load takes/),
        true,
      ]);
    }
    await jumpbench(['export', folder.at('a.jbench'), '--redact', '--out', folder.at('b.jbench')]);
    expect(
      JSON.stringify(await readSnapshot(folder.at('b.jbench'))).match(/SAMPLE\\|user07|person|PC-1|192\.0\.2|vda0/g),
    ).toBeNull();

    const several = await probe(url, '--param', 'user=Person 1');
    expect([several.verdict, several.findings[0].followUps[0].parameters]).toEqual([
      'incomplete',
      { user: expect.stringMatching(/^SAMPLE.user\d*1/) },
    ]);
    const hostile = await probe(url, '--param', "user=x' or UserName ne '&$top=1#");
    expect([hostile.errors, hostile.headline]).toEqual([[], expect.stringContaining('knows no user')]);
  });

  test('it asks only for what is there, waits at 429, halves a day that times out, and keeps to its host', async () => {
    const visits = withoutFailures(weekOf());
    const pass = await load(visits);
    let count = 0;
    const { url, calls } = await front(pass, async (request, call) => {
      if (++count % 5 === 0) return [429, { 'Retry-After': '0' }, ''];
      const [from, until] = call.match(/(?<=StartDate (ge|lt) )[^ &]+/g)?.map(Date.parse) ?? [];
      if (until - from > 13 * 3_600_000) return [504, {}, ''];
      const [status, headers, text] = await pass(request.url);
      const older = text.replace(/<Property Name="(Gpo\w+|IcaRttMS)"[^>]*>/g, '');
      return [status, headers, older.replace('"@odata.nextLink":"', '$&http://127.0.0.9:1/inner/')];
    });
    const json = await probe(url);
    expect([json.errors, valuesOf(json, 'monitor.logons')[url]]).toEqual([
      [],
      visits.filter(({ kind }) => kind === 'logon').length,
    ]);
    expect(calls.join()).not.toMatch(/Gpo|IcaRtt|inner/);
  });

  test('what was cut off, refused, cancelled or groomed is not clear, and what was read is kept', async () => {
    const pass = await load(withoutFailures(weekOf()));
    const isOld = (call) => Date.parse(/=StartDate ge (\S+)/.exec(call)?.[1]) < todayMs - 4.2 * 86_400_000;
    const cut = await probe((await front(pass, (_, call) => (isOld(call) ? '{"value":[{"Sess' : null))).url);
    const refused = await probe(
      (await front(pass, (_, call) => (call.startsWith('/ConnectionF') ? [403, {}, ''] : null))).url,
    );
    const hanging = await front(pass, (_, call) =>
      isOld(call) ? new Promise(() => running.child.kill('SIGINT')) : null,
    );
    const running = startCli(argsFor(hanging.url));
    const groomed = await probe((await front(pass)).url, '--param', 'since=30d');
    const all = [cut, refused, (await running.finished).json, groomed];
    expect(all.map((json) => [json.verdict, Object.values(valuesOf(json, 'monitor.logons'))[0] > 50])).toEqual(
      all.map(() => ['incomplete', true]),
    );
    expect(groomed.warnings[0].message).toContain('the earlier part of the period is not known');
  });

  test('drops in sessions that began before the period count, and so do many failures for different reasons', async () => {
    const visits = weekOf({ harm: () => ({ dropChance: 0.5, failureChance: 0.06 }) });
    const reconnects = visits.filter(({ kind }) => kind === 'reconnect');
    const pass = await load(visits, ({ Sessions, ConnectionFailureLogs }) => {
      for (const one of Sessions)
        if (reconnects.some(({ session }) => session === one.SessionKey))
          one.StartDate = new Date(todayMs - 20 * 86_400_000).toISOString();
      for (const one of ConnectionFailureLogs) one.ConnectionFailureEnumValue = 2 + (Math.floor((one.Id - 1) / 3) % 20);
    });
    expect(problemsIn(await probe((await front(pass)).url))).toEqual(['connection-failure null', 'session-drops null']);
  });

  test('it can wait for a user’s next logon', async () => {
    const visits = withoutFailures(weekOf());
    const next = {
      ...visits.findLast(({ user, kind }) => user === 'SAMPLE\\user03' && kind === 'logon'),
      session: crypto.randomUUID(),
      atMs: Date.now(),
      endMs: Date.now() + 1e6,
    };
    const pass = await load(visits);
    const { url, calls } = await front(pass, async () => void (calls.length === 5 && (await load([...visits, next]))));
    const json = await probe(url, ...['user=user03', 'since=1m', 'watch=0.2'].flatMap((one) => ['--param', one]));
    expect(valuesOf(json, 'monitor.phase').total).toBe(next.phases.total);
  });

  test('DaaS takes the site’s token', async () => {
    const [pass, tls] = [await load(withoutFailures(weekOf())), certificate('lab')];
    const { url } = await front(
      pass,
      ({ url: path, headers }, _, body) => {
        if (path === '/cctrustoauth2/acme/tokens/clients')
          return body.endsWith('=s3cret') ? '{"access_token":"t1"}' : [401, {}, ''];
        const isRight = headers.authorization === 'CWSAuth bearer=t1' && headers['citrix-customerid'] === 'acme';
        return isRight ? pass(path.replace('/monitorodata', base)) : [401, {}, ''];
      },
      tls,
    );
    const args = argsFor(
      url,
      '--param',
      'customer=acme',
      '--param',
      'account=id',
      '--password-stdin',
      '--param',
      'user=user03',
    );
    const { json } = await jumpbench(args, { input: 's3cret', env: { NODE_EXTRA_CA_CERTS: tls.path } });
    expect([json.errors, json.headline]).toEqual([[], expect.stringContaining('SAMPLE\\user03')]);
  });

  test('on premises it signs in by NTLM through PowerShell, and a wrong password is tried once', async () => {
    const pass = await load(withoutFailures(weekOf()));
    const ntlm = ntlmGate();
    const { url } = await front(pass, ntlm.check);
    const args = argsFor(
      url,
      '--user',
      'LAB\\reader',
      '--password-stdin',
      '--param',
      'allow-http=yes',
      '--param',
      'user=user03',
    );
    const signedIn = async (input) => (await jumpbench(args, { input })).json;
    const [right, wrong] = [await signedIn('Password'), await signedIn('mistyped')];
    expect([right.errors, right.headline]).toEqual([[], expect.stringContaining('SAMPLE\\user03')]);
    expect([wrong.errors[0].cause, ntlm.failedCount]).toEqual(['credentials', 1]);
  });
});
