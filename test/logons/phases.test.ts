import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../app/core/statistics/summary';
import { exampleEventXml } from '../../app/sources/event-log/example';
import { logs } from '../../app/sources/event-log/logon/logs';
import { exampleCsv } from '../../app/sources/trace/examples/events';
import { examplePass } from '../../app/sources/trace/examples/logon';
import { writePml } from '../../scripts/dev/traces/write-pml.mjs';
import { scratchFolder } from '../support/files';
import { byLogon, logon, morningUtcMs, readLogons, without } from '../support/logons';
import { read } from '../support/read';

const [sid, name] = ['S-1-5-21-1000-2000-3000-1101', 'SAMPLE\\user01'];

/** An event of the first user's session, this many seconds into the morning. */
const at = (seconds, log, id, data = {}, changes = {}) => ({
  ...logon()[0],
  utcMs: morningUtcMs + 1000 * seconds,
  channel: logs[log].channel,
  provider: `Microsoft-Windows-${logs[log].provider}`,
  id,
  sid,
  data,
  ...changes,
});
const between = (from, to, log, [start, end], data, endData = data) => [
  at(from, log, start, data),
  at(to, log, end, endData),
];

function started(seconds, program, id, more = {}) {
  const target = { TargetUserSid: sid, TargetUserName: 'user01', TargetDomainName: 'SAMPLE', TargetLogonId: '0x51a2' };
  return at(seconds, 'security', 4688, {
    ...target,
    NewProcessId: id,
    NewProcessName: `C:\\Windows\\${program}`,
    ProcessId: '0xfa8',
    ...more,
  });
}
const exited = (seconds, program, id) =>
  at(seconds, 'security', 4689, { ProcessId: id, ProcessName: `C:\\Windows\\${program}` });

test('every phase of a full logon, with its overlaps and gaps', async () => {
  const subscriber = (from, to, SubscriberName, Event) =>
    between(from, to, 'winlogon', [811, 812], { Event, SubscriberName });
  const citrix = (seconds, provider, id, ...values) => at(seconds, 'application', id, { ...values }, { provider });
  const { valuesOf, table, findings } = await readLogons([
    ...between(0, 0.5, 'winlogon', [1, 2]),
    started(0.5, 'System32\\mpnotify.exe', '0x10'),
    exited(1.5, 'System32\\mpnotify.exe', '0x10'),
    ...subscriber(1.5, 4, 'frxsvc', 2),
    citrix(4, 'Citrix Profile management', 10, 'user01', '\\\\fs\\store\\user01'),
    ...between(7, 9, 'profile', [1, 2], { Session: 2 }),
    ...between(7.5, 8.5, 'profile', [6, 7], { Source: '\\\\fs\\profiles' }),
    at(9, 'policy', 4001, { PrincipalSamName: name }, { activity: 'A' }),
    at(10, 'policy', 4016, { CSEExtensionId: '{X}', CSEExtensionName: 'Ordnerumleitung' }, { activity: 'A' }),
    at(10.2, 'policy', 4016, { CSEExtensionId: '{X}', CSEExtensionName: 'The computer’s own' }, { activity: 'B' }),
    ...between(10.5, 12, 'redirection', [1000, 1001]),
    at(12.25, 'policy', 7016, { CSEExtensionId: 'x' }, { activity: 'A' }),
    citrix(12.5, 'CitrixCseEngine', 8, name),
    citrix(12.75, 'CitrixCseEngine', 9, name),
    at(13, 'policy', 8001, {}, { activity: 'A' }),
    ...between(13, 16.5, 'policy', [4018, 5018], { PrincipalSamName: name, ScriptType: 1, IsScriptSync: true }),
    ...subscriber(16.5, 17.25, 'WemLogonSvc', 2),
    ...subscriber(17.25, 17.5, 'frxsvc', 12),
    ...subscriber(17.5, 18, 'Vendor', 12),
    started(20, 'System32\\userinit.exe', '0x20'),
    started(20.5, 'System32\\cmd.exe', '0x30', { CommandLine: 'cmd /c \\\\dc\\NETLOGON\\a.bat' }),
    exited(21.75, 'System32\\cmd.exe', '0x30'),
    started(22, 'explorer.exe', '0x40'),
    ...between(22, 30, 'shell', [62170, 62171], { TaskName: 'AllLogonTasks' }),
    ...between(22, 26.5, 'shell', [62170, 62171], { TaskName: 'ActiveSetup' }),
    ...between(
      23,
      23.4,
      'defaults',
      [62443, 62443],
      { Info: 'AppDefaults-Logon-UserProfileCreated' },
      { Info: 'AppDefaults-Logon-UserProfileLoaded' },
    ),
    ...between(25, 28, 'appx', [209, 209], { User: sid, From: 2, To: 0 }, { User: sid, From: 1, To: 2 }),
    ...between(31, 33, 'shell', [9707, 9708], { Command: 'agent.exe" --token secret' }),
    ...between(
      21,
      90,
      'tasks',
      [119, 201],
      { TaskName: '\\Sync', UserName: name, InstanceId: 'T' },
      { TaskInstanceId: 'T' },
    ),
    ...between(34, 40, 'print', [300, 306]),
    // An unlock, a logoff and a scheduled task's profile are no part of it.
    ...between(110, 111, 'profile', [1, 2], { Session: 0 }),
    ...between(100, 101, 'winlogon', [1, 2]),
    ...subscriber(120, 150, 'Profiles', 3),
  ]);
  expect(valuesOf('logon.phase')).toEqual({
    authentication: 500,
    'network-providers': 1000,
    fslogix: 2500,
    'citrix-profile': 3000,
    profile: 2000,
    'group-policy': 4000,
    'folder-redirection': 1500,
    'citrix-policy': 250,
    'policy-scripts': 3500,
    wem: 750,
    'fslogix-office': 250,
    subscribers: 500,
    'pre-shell': 2000,
    'logon-script': 1250,
    shell: 8000,
    'active-setup': 4500,
    'file-associations': 400,
    appx: 3000,
    'run-keys': 2000,
    tasks: 69_000,
    printers: 6000,
  });
  expect([valuesOf('logon.total'), valuesOf('logon.unexplained'), valuesOf('logon.extension')]).toEqual([
    { null: 30_000 },
    { null: 2000 },
    { Ordnerumleitung: 2250 },
  ]);
  expect(table('Phases')).toEqual(
    expect.arrayContaining([
      { Phase: 'Unexplained', 'Starts at': 18_000, Time: 2000, Kind: 'Unexplained' },
      { Phase: 'Roaming sync', 'Starts at': 7500, Time: 1000, Kind: 'Part of a phase' },
      { Phase: 'Run key: agent.exe', 'Starts at': 31_000, Time: 2000, Kind: 'In the background' },
    ]),
  );
  expect(findings.filter(({ id }) => id !== 'recurring-error')).toMatchObject([
    {
      id: 'slow-logon',
      outcome: 'problem',
      subject: 'policy-scripts',
      reason: expect.stringContaining('The total runs from'),
    },
  ]);
});

test.each([
  ['every log', /^$/],
  ['no Winlogon log', /Winlogon/],
  ['only the profile and policy logs', /Winlogon|Terminal|Shell/],
])('simultaneous logons stay apart, with %s', async (_, missing) => {
  const lengths = fc.integer({ min: 50, max: 40_000 });
  const plans = fc.sample(fc.record({ startMs: fc.nat(20_000), profileMs: lengths, policyMs: lengths }), {
    numRuns: 40,
    seed: 7,
    unbiased: true,
  });
  // The last two are one user's two sessions.
  const events = plans.flatMap(({ startMs, profileMs, policyMs }, i) =>
    logon({
      atS: startMs / 1000,
      userNumber: Math.min(i, 38),
      session: i + 2,
      profileMs,
      extensionsMs: { Registry: policyMs },
    }),
  );
  const found = Object.values(byLogon(await readLogons(without(events, missing))));
  const pairs = (list) => list.sort(([a], [b]) => a - b);
  expect(pairs(found.map((one) => [one.profile, one.Registry]))).toEqual(
    pairs(plans.map((one) => [one.profileMs, one.policyMs])),
  );
});

test('a user who logs on again in the same session has two logons', async () => {
  const found = byLogon(await readLogons([...logon(), ...logon({ atS: 20, profileMs: 1500 })]));
  expect(Object.entries(found).map(([scope, one]) => [scope, one['logon.total']])).toEqual([
    [`${name} at 2026-03-02 08:00:00, session 2`, 5000],
    [`${name} at 2026-03-02 08:00:20, session 2`, 5500],
  ]);
});

test('a phase whose log is missing or wrapped, or that never ends, is unknown and not zero', async () => {
  const unknownAbout = ({ findingsOf }, subject) => findingsOf('logon-phase').find((one) => one.subject === subject);
  const missing = await readLogons(without(logon(), /GroupPolicy/));
  expect(missing.valuesOf('logon.phase')).not.toHaveProperty('group-policy');
  expect(unknownAbout(missing, 'group-policy')).toMatchObject({
    outcome: 'unknown',
    nextStep: expect.stringContaining('wevtutil sl "Microsoft-Windows-GroupPolicy/Operational" /e:true'),
  });
  expect(unknownAbout(missing, 'profile')).toBeUndefined();

  const wrapped = await readLogons([...without(logon(), /Profile/), ...logon({ atS: 200 })]);
  expect(unknownAbout(wrapped, 'profile')).toMatchObject({
    reason: expect.stringContaining('starts after 1 of the 2 logons'),
    nextStep: expect.stringContaining('/ms:'),
  });

  const hung = await readLogons(logon().slice(0, 4));
  expect(unknownAbout(hung, 'profile').title).toContain('User profile has no end');
});

test('medians and 95th percentiles by phase, host and hour, and the choice of a user or a period', async () => {
  const events = Array.from({ length: 22 }, (_, i) =>
    logon({ atS: 600 * i, userNumber: i, computer: i % 2 ? 'B' : 'A', profileMs: 1000 * (i + 1) }),
  ).flat();
  const { table, sources, headline } = await readLogons(events, { timeZone: 'America/New_York' });
  expect(sources.map(({ source }) => source)).toEqual(['file (A)', 'file (B)']);
  expect(headline).toMatch(
    /^Found 22 logons on file \(A\) and file \(B\)\. .* took 26 s; 22 s of that is the user profile, which is also the longest in 3 other slow logons\.$/,
  );
  // Excel's PERCENTILE.INC of 1 to 22 at 0.95 is 20.95.
  expect(table('By phase')).toContainEqual({
    Phase: 'User profile',
    Logons: 22,
    Median: 11_500,
    '95th percentile': 20_950,
    Longest: 22_000,
  });
  expect(table('By host')).toMatchObject([
    { Host: 'B', Median: 16_000, '95th percentile': 25_000 },
    { Host: 'A', Median: 15_000 },
  ]);
  expect(table('By hour').map(({ Hour, Logons, Median }) => [Hour, Logons, Median])).toEqual([
    ['03:00', 6, 7500],
    ['04:00', 6, 13_500],
    ['05:00', 6, 19_500],
    ['06:00', 4, 24_500],
  ]);

  const totals = async (parameters) =>
    Object.values(byLogon(await readLogons(events, { parameters }))).map((one) => one['logon.total']);
  expect(await totals({ user: 'USER03@sample.test' })).toEqual([8000]);
  expect(await totals({ since: '2026-03-02 08:05', until: '2026-03-02 08:25' })).toEqual([7000, 6000]);
});

test('a comparison of hosts, or of periods, names the phases that account for the gap', async () => {
  const day = (computer, fromS, changes) =>
    Array.from({ length: 8 }, (_, i) =>
      logon({ atS: fromS + 400 * i, userNumber: i, computer, shellMs: 2000 + 50 * i, ...changes }),
    ).flat();
  const slow = { profileMs: 4000, extensionsMs: { Registry: 7000 } };
  const folder = scratchFolder();
  const side = (file, events) => ({ paths: [folder.write(file, exampleEventXml(events))] });
  const hosts = await read({
    baseline: side('a.xml', [...day('A', 0), ...day('B', 0)]),
    candidate: side('c.xml', [...day('C', 0, slow), ...day('D', 0, slow)]),
  });
  const periods = await readLogons([...day('A', 0), ...day('A', 7200, slow)], { splitAt: '2026-03-02 09:30' });

  for (const [result, basis] of [
    [hosts, 'hosts'],
    [periods, 'repeats'],
  ]) {
    expect(result.headline).toBe(
      'The candidate’s mean logon takes 9 s longer (14.2 s against 5.18 s); of that, 6 s is Group Policy and 3 s is the user profile.',
    );
    expect(result.findingsOf('slower-logon')).toMatchObject([{ outcome: 'problem', subject: 'group-policy' }]);
    expect(result.differences.find(({ label }) => label === 'profile')).toMatchObject({
      ratio: 4,
      verdict: 'different',
      basis,
    });
    const gaps = result.table('The difference by phase').map(({ Gap }) => Gap);
    expect(sum(gaps.slice(0, -1))).toBe(gaps.at(-1));
  }
});

test.each(['pml', 'csv'])(
  'a %s trace puts its handlers inside the profile phase of the right logon',
  async (format) => {
    const folder = scratchFolder();
    // The day of every generated PML.
    const startUtcMs = Date.UTC(2018, 5, 30, 8);
    // The export's clock is five and a half hours ahead of UTC.
    const startTicks = 1e7 * (8 * 3600 + 2.2 + (format === 'csv' ? 5.5 * 3600 : 0));
    const pass = examplePass({
      thread: { process: 'svchost.exe', pid: 1204, tid: 6008 },
      startTicks,
      shape: 'open-close',
      handlers: { WSE: 19_000, GPSvc: 5 },
    });
    if (format === 'csv') folder.write('trace', exampleCsv(pass));
    else writePml(folder.at('trace'), pass);
    folder.write(
      'events.xml',
      exampleEventXml([
        ...logon({ startUtcMs, profileMs: 25_000 }),
        ...logon({ startUtcMs: startUtcMs + 1000, userNumber: 2, profileMs: 24_000 }),
      ]),
    );

    const { table, findingsOf, snapshot } = await read([folder.path]);
    expect(table('The slowest logon')).toContainEqual({
      Phase: 'Handler: WSE',
      'Starts at': expect.closeTo(2200, -1),
      Time: 19_000,
      Kind: 'Profile handler',
    });
    expect(findingsOf('slow-logon')[0].reason).toContain('Its longest part took 19 s (Handler: WSE)');
    const withHandlers = snapshot.report.views.filter(
      ({ diagnostic, view }) =>
        diagnostic === 'logon' && view.spans?.some(({ series }) => series === 'Profile handler'),
    );
    expect(withHandlers).toHaveLength(1);
  },
);

const totalsOf = ({ readings }) => readings.filter(({ id }) => id === 'logon.total').map(({ value }) => value);

test('the SID ties a logon together when the Security log spells the domain in full', async () => {
  const inFull = { TargetDomainName: 'SAMPLE.EXAMPLE' };
  const result = await readLogons([
    ...between(1, 2, 'profile', [1, 2], { Session: 2 }),
    at(2, 'policy', 4001, { PrincipalSamName: name }, { activity: 'A' }),
    at(3, 'policy', 8001, {}, { activity: 'A' }),
    started(3, 'System32\\userinit.exe', '0x20', inFull),
    started(5, 'explorer.exe', '0x40', inFull),
  ]);
  expect(totalsOf(result)).toEqual([4000]);
});

test('a profile that Citrix takes ten minutes to copy is part of its logon', async () => {
  const result = await readLogons([
    ...between(0, 0.5, 'winlogon', [1, 2]),
    at(1, 'application', 10, { 0: 'user01' }, { provider: 'Citrix Profile management' }),
    ...between(601, 602, 'profile', [1, 2], { Session: 2 }),
  ]);
  expect(totalsOf(result)).toEqual([602_000]);
  expect(result.valuesOf('logon.phase')).toMatchObject({ 'citrix-profile': 600_000 });
});

test('File Explorer, opened later from a published application, is not the shell', async () => {
  const result = await readLogons([
    ...between(0, 2, 'profile', [1, 2], { Session: 2 }),
    started(3, 'System32\\userinit.exe', '0x20'),
    started(200, 'explorer.exe', '0x40', { ParentProcessName: 'C:\\Windows\\System32\\svchost.exe' }),
  ]);
  expect(totalsOf(result)).toEqual([3000]);
});
