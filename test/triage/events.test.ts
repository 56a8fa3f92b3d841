import { describe, expect, test } from 'vitest';
import { dayMs } from '../../app/core/evidence/period';
import { catalogue, eventKey } from '../../app/diagnostics/triage/catalogue';
import { remedies } from '../../app/diagnostics/triage/remedies';
import {
  exampleEvent,
  exampleEventXml,
  exampleQuietWeek,
  exampleSpoolerCrashes,
} from '../../app/sources/event-log/example';
import { scratchFolder } from '../support/files';
import { read, readContent } from '../support/read';

const start = Date.UTC(2026, 2, 2);
const at = (days, minutes = 0) => start + dayMs * days + 60_000 * minutes;
const week = (computer = 'vda01') => exampleQuietWeek(computer, start);
const readEvents = (events, options) => readContent(exampleEventXml(events), options);
const times = (total, make) => Array.from({ length: total }, (_, i) => make(i));
const vendorError = (utcMs, computer = 'vda01') => exampleEvent(computer, utcMs, ['Acme Agent', 77, 2], ['queue', '5']);
const problemsIn = ({ findings }) =>
  findings.filter(({ outcome }) => outcome === 'problem').map(({ id, subject }) => `${id} ${subject}`);

test('a log with only noise is clear, and the noise is counted', async () => {
  const { verdict, headline, valuesOf, table } = await readEvents(week());
  expect([verdict, headline]).toEqual(['clear', 'Nothing but known noise in Application and System.']);
  expect(valuesOf('events.errors')).toEqual({ 'Microsoft-Windows-DistributedCOM/10016': 8 });
  expect(table('Noise and other warnings')).toHaveLength(1);
});

test('an unknown error is listed with its fields, and raised from the third', async () => {
  const [twice, thrice] = await Promise.all(
    [2, 3].map((n) => readEvents([...week(), ...times(n, (i) => vendorError(at(1, i)))])),
  );
  expect([twice.verdict, twice.table('Errors')[0].About]).toEqual(['clear', 'param1 = queue; param2 = 5']);
  expect(problemsIn(thrice)).toEqual(['recurring-error Acme Agent/77']);
});

test('an ID means nothing without its provider', async () => {
  const { findings } = await readEvents([...week(), exampleEvent('vda01', at(1), ['Acme Agent', 1000, 2], ['a.exe'])]);
  expect(findings.map(({ outcome }) => outcome)).toEqual(['ok']);
});

test('crashes are grouped by program and module, beside the change that came before', async () => {
  const crash = (program, module) =>
    exampleEvent('vda01', at(2), ['Application Error', 1000, 2], [program, '1', '0', module]);
  const result = await readEvents([
    ...week(),
    ...exampleSpoolerCrashes('vda01', at(6)),
    ...[crash('Records.exe', 'a.dll'), crash('RECORDS.EXE', 'b.dll')],
    exampleEvent('vda01', at(3), ['Application Hang', 1002, 2], ['outlook.exe']),
  ]);
  expect(result.headline).toBe(
    'spoolsv.exe crashed 6 times, in sampleui.dll. It began 20 min after Sample Universal Print Driver 7.1.0 was installed. That is a possible cause, and not proof. The logs show 3 more problems.',
  );
  expect(
    result
      .table('Crashes and hangs')
      .map((row) => [row.Program.toLowerCase(), row['Faulting module'], row.Count])
      .sort(),
  ).toEqual([
    ['outlook.exe', 'It stopped responding', 1],
    ['records.exe', 'a.dll', 1],
    ['records.exe', 'b.dll', 1],
    ['spoolsv.exe', 'sampleui.dll', 6],
  ]);
  expect(result.findingsOf('app-crash')).toHaveLength(3);
});

test.each([
  ['failed', ['Driver', '1', '1033', '1603'], -20],
  ['came later', ['Driver', '1', '1033', '0'], 20],
  ['came days before', ['Driver', '1', '1033', '0'], -3000],
])('an installation that %s is no lead', async (_, fields, minutes) => {
  const install = exampleEvent('vda01', at(5, minutes), ['MsiInstaller', 1033, 4], fields);
  const { findingsOf } = await readEvents([...week(), install, ...times(3, (i) => vendorError(at(5, i)))]);
  expect([findingsOf('recurring-error').length, findingsOf('change-before-error')]).toEqual([1, []]);
});

test('what is new leads, and bursts and restarts are marked', async () => {
  const old = times(70, (i) => exampleEvent('vda01', at(i / 10), ['Old Agent', 1, 2]));
  const { headline, findings, snapshot } = await readEvents([
    ...week(),
    ...old,
    ...times(30, (i) => vendorError(at(6.5, i / 10))),
  ]);
  expect(headline).toMatch(/^Acme Agent 77 was logged 30 times/);
  expect(findings[0].reason).toMatch(/It is new in this log\. 30 came within ten minutes/);
  const { marks, panels } = snapshot.report.views[0].view;
  expect(marks.map(({ label }) => label).sort()).toEqual(['Burst', ...times(8, () => 'Restart')]);
  expect(panels[0].lines.map(({ values }) => values.reduce((a, b) => a + b))).toEqual([30, 70]);
});

test('a period narrows the errors, and one that the log does not reach is not clear', async () => {
  const events = [...week(), ...times(3, (i) => vendorError(at(1, i)))];
  const verdictOf = async (options) => (await readEvents(events, { timeZone: 'UTC', ...options })).verdict;
  expect(await verdictOf({ from: '2026-03-05 00:00' })).toBe('clear');
  expect(await verdictOf({ parameters: { since: '2026-03-05 00:00' } })).toBe('clear');
  expect(await verdictOf({ until: '2026-03-05 00:00' })).toBe('problems');
  expect(await verdictOf({ from: '2026-04-01 00:00' })).toBe('incomplete');
});

test('Event Viewer’s CSV gives the same findings by its short names and its messages', async () => {
  const result = await readContent(
    [
      'Level,Date and Time,Source,Event ID,Task Category',
      'Error,3/14/2026 9:00:00 AM,User Profile Service,1511,None,Windows cannot find the local profile.',
      'Error,3/14/2026 8:30:00 AM,Application Error,1000,(100),"Faulting application name: My App.exe, version: 1.0\nFaulting module name: hook.dll, version: 2.0"',
      'Error,3/14/2026 8:00:00 AM,DistributedCOM,10016,None,The permission settings',
    ].join('\r\n'),
  );
  expect(problemsIn(result)).toEqual(['recurring-error User Profile Service/1511', 'app-crash My App.exe']);
  expect(result.table('Crashes and hangs')[0]['Faulting module']).toBe('hook.dll');
});

test('events whose level cannot be read are never clear', async () => {
  const { verdict } = await readContent(
    'TimeCreated,ProviderName,Id,LevelDisplayName\n2026-03-14 09:00:00,Acme,5,Villa\n',
  );
  expect(verdict).toBe('incomplete');
});

test('a script or a password in an event’s fields stays out of the report', async () => {
  const events = [
    ...times(3, (i) => exampleEvent('vda01', at(1, i), ['Microsoft-Windows-PowerShell', 4100, 2], ['Connect hunter2'])),
    ...times(3, (i) =>
      exampleEvent('vda01', at(1, i), ['Acme', 1, 2], { CommandLine: 'a.exe hunter2', Password: 'hunter2' }),
    ),
  ];
  const result = await readEvents(events);
  expect([problemsIn(result).length, JSON.stringify(result.snapshot).includes('hunter2')]).toEqual([2, false]);
});

const serviceCrash = (name, utcMs, computer = 'vda01') =>
  exampleEvent(computer, utcMs, ['Service Control Manager', 7031, 2], [name]);

test('each service has its own lead', async () => {
  const install = (name, utcMs) => exampleEvent('vda01', utcMs, ['MsiInstaller', 1033, 4], [name, '1', '1033', '0']);
  const { headline } = await readEvents([
    ...week(),
    ...[install('Meetings', at(0, 30)), serviceCrash('Updater', at(0, 60)), install('Laser', at(6))],
    ...times(5, (i) => serviceCrash('Spooler', at(6, 20 + i))),
  ]);
  expect(headline).toContain('For Spooler it began 20 min after Laser 1 was installed.');
});

test.each([
  ['MsiInstaller,1033', 'Product Name: Laser. Installation success or error status: 0.', 1],
  ['MsiInstaller,1033', 'Product Name: Laser. Installation success or error status: 1603.', 0],
  ['WindowsUpdateClient,19', 'Security Intelligence Update - KB2267602 (Version 1.4)', 0],
])('in a CSV, %s "%s" gives %i leads', async (event, message, leads) => {
  const { findingsOf } = await readContent(
    [
      'Level,Date and Time,Source,Event ID,Task Category',
      'Error,3/14/2026 9:00:00 AM,Service Control Manager,7031,None,The service terminated.',
      `Information,3/14/2026 8:40:00 AM,${event},None,${message}`,
    ].join('\r\n'),
  );
  expect(findingsOf('change-before-error')).toHaveLength(leads);
});

test.each([
  ['between two events', (xml) => `<Events>${xml}`],
  ['in a tag, with no list around them', (xml) => `${xml}<Ev`],
])('XML that is cut %s is not clear', async (_, cut) => {
  expect((await readContent(cut(exampleEventXml(week())))).verdict).toBe('incomplete');
});

test('hosts in one file stay apart, though their records count on', async () => {
  let record = 0;
  const system = (name) => week(name).filter(({ channel }) => channel === 'System');
  const xml = [exampleEventXml(system('a')), exampleEventXml(system('b'))]
    .join('')
    .replace(/(?<=<EventRecordID>)\d+/g, () => String(++record));
  expect([record, (await readContent(xml)).sources.length]).toEqual([2 * system('a').length, 2]);
});

describe('two sides', () => {
  const sides = (...logs) => {
    const [baseline, candidate] = logs.map((events) => ({
      paths: [scratchFolder().write('log.xml', exampleEventXml(events))],
    }));
    return read({ baseline, candidate });
  };
  const crashes = (name, total, computer) => times(total, (i) => serviceCrash(name, at(3, i / 10), computer));
  const only = (log, name) => week(name).filter(({ channel }) => channel === log);

  test.each([
    [
      [['Updater', 9]],
      [
        ['Updater', 9],
        ['Broker', 9],
      ],
      /^Only on the candidate: A service crashed: Broker \(9 times\)/,
    ],
    [[['Spooler', 1]], [['Spooler', 300]], /^300.*× as often on the candidate: A service crashed: Spooler/],
    [
      [['Spooler', 5]],
      [['Spooler', 6]],
      /^The candidate logs no error that is new .* Both sides log this: A service crashed: Spooler/,
    ],
    [[], [], /^The candidate logs no error that is new or far more frequent\.$/],
  ])('%j against %j', async (before, after, said) => {
    const logOf = (name, own) => [...week(name), ...own.flatMap((one) => crashes(...one, name))];
    expect((await sides(logOf('a', before), logOf('b', after))).headline).toMatch(said);
  });

  test.each([
    ['another log', only('Application', 'b')],
    ['three minutes', times(4, (i) => ({ ...only('System', 'b')[0], utcMs: at(1, i) }))],
  ])('a candidate with %s is not clear', async (_, events) => {
    expect((await sides(only('System', 'a'), events)).verdict).toBe('incomplete');
  });
});

describe('several hosts', () => {
  const logsOf = (names, more = () => []) => {
    const folder = scratchFolder();
    return { paths: names.map((name) => folder.write(`${name}.xml`, exampleEventXml([...week(name), ...more(name)]))) };
  };
  const hourly = (total) => (name) => times(total, (i) => vendorError(at(0, (7 * 1440 * i) / total), name));

  test.each(['a', 'c'])('one sick host among healthy ones is named: %s', async (sick) => {
    const result = await read({ all: logsOf(['a', 'b', 'c'], (name) => (name === sick ? hourly(5)(name) : [])) });
    expect(result.headline).toBe(`Acme Agent 77 was logged 5 times, on ${sick}.xml.`);
    expect(result.table('Errors')).toMatchObject([{ Count: 5, Hosts: sick }]);
  });

  test.each([
    [0, 6, /^Only on the candidate: Acme Agent 77/],
    [4, 60, /^15.*× as often on the candidate/],
    [30, 36, null],
    [60, 0, null],
  ])('%i errors on each baseline host against %i', async (before, after, said) => {
    const { findingsOf } = await read({
      baseline: logsOf(['a', 'b', 'c'], hourly(before)),
      candidate: logsOf(['d'], hourly(after)),
    });
    expect(findingsOf('new-error')).toMatchObject([
      said ? { outcome: 'problem', title: expect.stringMatching(said) } : { outcome: 'ok' },
    ]);
  });

  test('an error is not called new where the baseline lacks its log', async () => {
    const system = week('a').filter(({ channel }) => channel === 'System');
    const baseline = { paths: [scratchFolder().write('a.xml', exampleEventXml(system))] };
    const crashes = (name) => exampleSpoolerCrashes(name, at(6)).filter(({ channel }) => channel === 'Application');
    const { findingsOf } = await read({ baseline, candidate: logsOf(['b'], crashes) });
    expect(findingsOf('new-error')).toMatchObject([{ outcome: 'unknown' }]);
  });
});

test('the catalogue has sixty events that were checked against their vendor’s words, each once and with a remedy', () => {
  const checked = catalogue.filter(
    ({ source, weight }) => ['Microsoft', 'Citrix'].includes(source) && weight !== 'noise',
  );
  expect(checked.length).toBeGreaterThanOrEqual(60);
  expect(new Set(catalogue.map(eventKey)).size).toBe(catalogue.length);
  expect(
    catalogue.filter(({ weight, remedy }) => weight !== 'noise' && !remedies.some(({ id }) => id === remedy)),
  ).toEqual([]);
});
