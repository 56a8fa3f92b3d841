import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attribute, total } from '../../app/diagnostics/trace-time/attribution';
import { eventOf, exampleCsv, ticksOf } from '../../app/sources/trace/examples/events';
import { examplePolicyRun, publishedPolicyRuns } from '../../app/sources/trace/examples/group-policy';
import { busyHost } from '../../scripts/dev/traces/busy-host.mjs';
import { scratchFolder } from '../support/files';
import { read, readContent } from '../support/read';
import { readEvents, usualColumns } from '../support/traces';

function compare(baseline, candidate, columns) {
  const side = (events) => ({ paths: [scratchFolder().write('trace.csv', exampleCsv(events, columns))] });
  return read({ baseline: side(baseline), candidate: side(candidate) }, { keepTables: false });
}

const calls = (count, ms, operation, path, more = {}) =>
  Array.from({ length: count }, (_, i) =>
    eventOf({ process: 'app.exe', pid: 4, tid: 8 }, i, { operation, path, ...more }, ticksOf(ms)),
  );

test.each([
  ['published', publishedPolicyRuns, [4.29, 1.21, 4]],
  [
    'other',
    {
      baseline: { userNumber: 3, registryMs: 1000, setValueMs: 100, fileMs: 500 },
      candidate: { userNumber: 4, registryMs: 2500, setValueMs: 730, fileMs: 450 },
    },
    [2.5, 0.9, 7.3],
  ],
])('the Group Policy comparison, with the %s figures', async (_, { baseline, candidate }, ratios) => {
  const result = await compare(examplePolicyRun(baseline), examplePolicyRun(candidate));
  const [registry, file] = ['registry', 'file'].map((name) =>
    result.differences.find(({ id, label }) => id === 'trace.time' && label === name),
  );
  const setValue = result.table('The difference by operation').find(({ Operation }) => Operation === 'RegSetValue');

  expect(registry).toMatchObject({
    baseline: baseline.registryMs,
    candidate: candidate.registryMs,
    low: null,
    verdict: 'not-tested',
    basis: 'single',
  });
  expect([registry.ratio, file.ratio, setValue.Ratio].map((ratio) => Number(ratio.toFixed(2)))).toEqual(ratios);
  expect(setValue).toMatchObject({ 'Baseline calls': 1079, 'Candidate calls': 1079, 'More calls': 0 });
  // The two users' keys and folders line up, so no row is on one side only.
  expect(
    result.table('The difference by key or folder').filter((row) => row['Baseline calls'] !== row['Candidate calls']),
  ).toEqual([]);
  expect(result.findings.find(({ id }) => id === 'slower-trace')).toMatchObject({
    outcome: 'problem',
    title: expect.stringContaining('they are slower'),
  });
});

test('more calls are told from slower calls, and an idle wait is not the cause', async () => {
  const result = await compare(
    [
      ...calls(100, 2, 'RegOpenKey', 'HKLM\\A'),
      ...calls(10, 5, 'ReadFile', 'C:\\B\\x'),
      ...calls(4, 1, 'WriteFile', 'C:\\Gone\\x'),
    ],
    [
      ...calls(400, 2.5, 'RegOpenKey', 'hklm\\a'),
      ...calls(10, 15, 'ReadFile', 'C:\\B\\y'),
      ...calls(2, 8, 'ReadFile', 'C:\\New\\x'),
      ...calls(1, 60_000, 'NotifyChangeDirectory', 'C:\\B'),
    ],
  );
  expect(
    result
      .table('The difference by key or folder')
      .map((row) => [row['Key or folder'], row['More calls'], row['Slower calls']]),
  ).toEqual([
    ['hklm\\a', 600, 200],
    ['C:\\B', 0, 100],
    ['C:\\New', 10, 6],
    ['C:\\Gone', -4, 0],
    ['Idle waits', 10, 59_990],
    ['Total', 616, 60_296],
  ]);
  expect(result.headline).toMatch(
    /912 ms longer.*800 ms of that is registry calls by app.exe, mostly because there are more of them/,
  );
});

test('every table adds up to the whole, past the most that a trace lists', async () => {
  const [baseline, candidate] = [[...busyHost(0, 20_000)], [...busyHost(50_000, 23_000)]].map((events) =>
    events.map((event) => ({ ...event, detail: '' })),
  );
  const ms = (events) => events.reduce((sum, { durationTicks }) => sum + durationTicks, 0) / 1e4;
  const result = await compare(baseline, candidate);
  for (const name of ['process', 'class', 'operation', 'key or folder']) {
    const rows = result.table(`The difference by ${name}`);
    const parts = rows.slice(0, -1).reduce((sum, row) => sum + row['More calls'] + row['Slower calls'], 0);
    expect(parts).toBeCloseTo(ms(candidate) - ms(baseline), 3);
    expect(rows.at(-1)).toMatchObject({ Baseline: ms(baseline), 'Candidate calls': 23_000 });
  }
});

test('the parts add up to the gap between average traces, whatever the traces', () => {
  const group = fc.record({
    process: fc.constantFrom('a', 'B', null),
    operation: fc.constantFrom('x', 'y'),
    location: fc.constantFrom('k', 'K', 'l', null),
    idle: fc.boolean(),
    calls: fc.integer({ min: 1, max: 1000 }),
    totalMs: fc.nat(100_000),
  });
  const side = fc.array(fc.array(group), { minLength: 1, maxLength: 3 });
  const average = (traces) => traces.flat().reduce((sum, { totalMs }) => sum + totalMs, 0) / traces.length;
  fc.assert(
    fc.property(side, side, (baseline, candidate) => {
      const parts = attribute({ baseline, candidate });
      expect(total(parts, 'moreCallsMs') + total(parts, 'slowerCallsMs')).toBeCloseTo(
        average(candidate) - average(baseline),
        3,
      );
    }),
    { seed: 1 },
  );
});

test('without durations, the calls are still compared', async () => {
  const result = await compare(calls(3, 1, 'ReadFile', 'C:\\a'), calls(8, 1, 'ReadFile', 'C:\\a'), usualColumns);
  expect(result.findings.find(({ id }) => id === 'slower-trace')).toMatchObject({
    outcome: 'unknown',
    title: expect.stringContaining('Duration'),
  });
  expect(result.table('The difference by operation')[0]).toEqual({
    Operation: 'ReadFile',
    'Baseline calls': 3,
    'Candidate calls': 8,
  });
});

test('one trace has its longest stalls, which leave out waits for a lock', async () => {
  const result = await readEvents([
    ...calls(1, 21_000, 'CreateFile', '\\\\dead\\home', { result: 'BAD NETWORK PATH' }),
    ...calls(1, 90_000, 'FileSystemControl', 'C:\\a', { detail: 'Control: FSCTL_REQUEST_OPLOCK' }),
    ...calls(3, 2, 'ReadFile', 'C:\\a'),
  ]);
  expect(result.headline).toMatch(/^dead could not be reached/);
  expect(result.table('Longest stalls').map(({ Time }) => Time)).toEqual([21_000, 2, 2, 2]);
});

test('paths line up across users and hosts', async () => {
  const sid = 'S-1-5-21-11-22-33-1104';
  const locations = [
    ['ReadFile', '\\\\fs\\home$\\Alice\\Documents\\a.docx', '\\\\fs\\home$\\<user>\\Documents'],
    ['ReadFile', '\\\\fs\\profiles\\alice.V6\\ntuser.dat', '\\\\fs\\profiles\\<user>.V6'],
    ['ReadFile', `\\\\fs\\fsl\\${sid}_alice\\p.vhdx`, '\\\\fs\\fsl\\<SID>_<user>'],
    ['ReadFile', 'C:\\Users\\alice\\AppData\\Local\\Temp\\3\\~nsu4F.d\\a', 'C:\\Users\\<user>\\AppData\\Local\\Temp'],
    ['ReadFile', 'C:\\Windows\\Temp\\is-7KQ2B\\setup.tmp\\a', 'C:\\Windows\\Temp\\<temp>\\<temp>'],
    ['ReadFile', 'C:\\Users\\Public\\Desktop\\a.lnk', 'C:\\Users\\Public\\Desktop'],
    ['RegQueryValue', `HKU\\${sid}\\Software\\App\\Value`, 'HKCU\\Software\\App'],
    ['RegOpenKey', `HKU\\${sid}_Classes\\.docx`, 'HKCU\\Software\\Classes\\<extension>'],
    ['RegOpenKey', 'HKU\\S-1-5-18\\Software', 'HKU\\S-1-5-18\\Software'],
    ['RegOpenKey', 'HKCR\\CLSID\\{20D04FE0-3AEA-1069-A2D8-08002B30309D}\\Shell', 'HKCR\\CLSID\\<GUID>\\Shell'],
    ['TCP Send', 'vda01:49152 -> dc01:ldap', 'dc01:ldap'],
  ];
  const result = await readContent(exampleCsv(locations.flatMap(([operation, path]) => calls(1, 1, operation, path))));
  expect((await result.events('location')).map(({ location }) => location)).toEqual(locations.map((row) => row[2]));
});
