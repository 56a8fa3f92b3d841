import { describe, expect, test } from 'vitest';
import { eventOf, exampleCsv, ticksOf } from '../../app/sources/trace/examples/events';
import { examplePass, handlerList, publishedLogon } from '../../app/sources/trace/examples/logon';
import { writePml } from '../../scripts/dev/traces/write-pml.mjs';
import { scratchFolder } from '../support/files';
import { read } from '../support/read';
import { readEvents, usualColumns } from '../support/traces';

const service = { process: 'svchost.exe', pid: 900, tid: 11 };
const at = (ms) => ticksOf(3_600_000 + ms);
const create = { WSE: 317.1234, WinBio: 2, GPSvc: 41, DefaultAssociationsProfileHandler: 2900 };
const load = { WSE: 20, WinBio: 1, GPSvc: 7, DefaultAssociationsProfileHandler: 3 };

const pass = (handlers, startMs, changes = {}) =>
  examplePass({ thread: service, startTicks: at(startMs), shape: 'open-close', handlers, ...changes });
const touch = (ms, operation, key, result) =>
  eventOf(service, at(ms), { operation, path: `${handlerList}\\${key}`, result });

function timesOf({ readings }) {
  const scopes = {};
  for (const { id, scope, label, value } of readings) {
    if (id === 'profile-handler.duration') scopes[scope] = { ...scopes[scope], [label]: value };
  }
  return scopes;
}

const handlerFindings = ({ findings }) => findings.filter(({ id }) => id === 'slow-profile-handler');

test('a PML of the published logon gives the published table', async () => {
  const path = scratchFolder().at('logon.pml');
  writePml(
    path,
    publishedLogon().sort((a, b) => a.ticks - b.ticks),
  );
  const result = await read([path], { keepTables: false });
  const { 'logon 1, Create': first, 'logon 1, Load': second } = timesOf(result);

  expect(first).toEqual({
    DefaultAssociationsProfileHandler: 4450,
    WSE: 512,
    SyncCenter: 260,
    GamesUX: 60,
    GPSvc: 59,
    SHACCT: 14,
    SettingProfileHandler: 4,
    WinBio: 1,
  });
  expect(Object.values(second).reduce((a, b) => a + b)).toBe(153);
  const others = result.readings
    .filter(({ id }) => /permissions|events/.test(id))
    .map(({ label, value }) => [label, value]);
  expect(others).toEqual([
    [null, 120.593],
    ['registry', 299_668],
    ['file', 9445],
  ]);
  expect(handlerFindings(result)).toMatchObject([
    {
      subject: 'DefaultAssociationsProfileHandler',
      severity: 'warning',
      reason: expect.stringContaining('asked to choose a program'),
    },
    { subject: 'WSE', remedy: { command: ".\\Remove-ProfileHandler.ps1 -Handler 'WSE' -WhatIf" } },
    { subject: 'SyncCenter' },
  ]);
  expect(result.table('What the slowest handlers did')[0]).toMatchObject({
    Handler: 'DefaultAssociationsProfileHandler',
    Class: 'registry',
  });
});

describe.each(['open-close', 'value-reads'])('in the shape %s', (shape) => {
  const logon = (tid, startMs, first = create) => [
    ...pass(first, startMs, { shape, thread: { ...service, tid } }),
    ...pass(load, startMs + 3400, { shape, thread: { ...service, tid } }),
  ];
  const other = { ...create, WSE: 90, DefaultAssociationsProfileHandler: 3100 };
  const both = { 'logon 1, Create': create, 'logon 1, Load': load, 'logon 2, Create': other, 'logon 2, Load': load };

  test('simultaneous logons stay apart, and the shape is named', async () => {
    const result = await readEvents([...logon(11, 0), ...logon(12, 150, other)]);
    expect(timesOf(result)).toEqual(both);
    expect(handlerFindings(result)[0].reason).toContain(`(shape ${shape})`);
  });

  test('without TID, logons in turn are timed, and logons that overlap are unsure', async () => {
    expect(timesOf(await readEvents([...logon(11, 0), ...logon(12, 60_000, other)], usualColumns))).toEqual(both);
    for (const delayMs of [1, 150, 1000, 3300]) {
      const result = await readEvents([...logon(11, 0), ...logon(12, delayMs, other)], usualColumns);
      expect([delayMs, result.readings.filter(({ scope }) => scope), handlerFindings(result)]).toMatchObject([
        delayMs,
        [],
        [{ outcome: 'unknown', title: expect.stringContaining('TID') }],
      ]);
    }
  });

  test('two users in turn on one thread are two logons', async () => {
    const hive = (ms, rid) => ({ ...touch(ms, 'RegLoadKey', ''), path: `HKU\\S-1-5-21-1-2-3-${rid}` });
    const events = [hive(0, 1001), ...pass(load, 100, { shape }), hive(900, 1002), ...pass(load, 1000, { shape })];
    expect(timesOf(await readEvents(events))).toEqual({ 'logon 1, Load': load, 'logon 2, Load': load });
  });

  test('a handler may take longer than any pause between passes, and a lone pass is Load', async () => {
    const stuck = { ...load, WinBio: 45_000 };
    expect(timesOf(await readEvents(pass(stuck, 0, { shape })))).toEqual({ 'logon 1, Load': stuck });
  });
});

test('nested opens and failed opens change nothing', async () => {
  const result = await readEvents([
    ...pass(create, 0),
    ...[touch(10, 'RegOpenKey', 'WSE'), touch(11, 'RegCloseKey', 'WSE')],
    ...[touch(20, 'RegOpenKey', 'WSE\\Settings'), touch(21, 'RegCloseKey', 'WSE\\Settings')],
    ...[touch(1000, 'RegOpenKey', 'GPSvc'), touch(1001, 'RegCloseKey', 'GPSvc')],
    touch(30, 'RegOpenKey', 'WSE', 'ACCESS DENIED'),
    touch(-5, 'RegOpenKey', 'TDL', 'NAME NOT FOUND'),
  ]);
  expect(timesOf(result)).toEqual({ 'logon 1, Load': create });
});

test('a key that is never closed has no time, and does not take the next pass’s close', async () => {
  const first = pass(create, 0).filter(({ operation, path }) => !(operation === 'RegCloseKey' && path.endsWith('WSE')));
  const result = await readEvents([...first, ...pass(load, 3400)]);
  const { WSE: _, ...closed } = create;
  expect(timesOf(result)).toEqual({ 'logon 1, Create': closed, 'logon 1, Load': load });
  expect(handlerFindings(result).at(-1)).toMatchObject({ subject: 'WSE', outcome: 'unknown' });
});

test.each([
  ['before its key is closed', 'open-close', (ms) => [ms, 0], { WSE: 300.3, GPSvc: 40.3 }],
  ['after its key is closed', 'value-reads', (ms) => [0, ms], { WSE: 300.3, GPSvc: 40.3 }],
])('with both kinds of mark, a handler that runs %s is timed as %s', async (_, shape, split, times) => {
  let now = 0;
  const step = (afterMs, ...mark) => {
    now += afterMs;
    return touch(now - afterMs, ...mark);
  };
  const visit = (name, ms) => [
    step(0.1, 'RegOpenKey', name),
    step(0.1, 'RegQueryValue', `${name}\\Events`),
    step(0.1 + split(ms)[0], 'RegQueryValue', `${name}\\Flags`, 'NAME NOT FOUND'),
    step(0.1 + split(ms)[1], 'RegCloseKey', name),
  ];
  const skipped = () => [step(0.1, 'RegOpenKey', 'MSA'), step(0, 'RegQueryValue', 'MSA\\Events')];
  const result = await readEvents([...visit('WSE', 300), ...visit('GPSvc', 40), ...skipped()]);
  expect(timesOf(result)).toEqual({ 'logon 1, Load': times });
  expect(handlerFindings(result)[0].reason).toContain(shape);
});

test('a pattern of neither shape is unknown', async () => {
  const result = await readEvents(['WSE', 'GPSvc'].map((name, i) => touch(500 * i, 'RegQueryValue', `${name}\\CLSID`)));
  expect([timesOf(result), handlerFindings(result)]).toMatchObject([
    {},
    [{ outcome: 'unknown', title: expect.stringContaining('unknown pattern') }],
  ]);
});

test('programs that only read the keys are no logon, and the result says how to capture one', async () => {
  const listing = (name) => [{ operation: 'RegEnumValue', path: `${handlerList}\\${name}` }];
  const result = await readEvents([
    ...pass(create, 0, { thread: { process: 'regedit.exe', pid: 7, tid: 8 } }),
    ...pass(create, 0, { work: listing }),
  ]);
  expect(handlerFindings(result)).toMatchObject([
    {
      outcome: 'not-applicable',
      reason: expect.stringContaining('regedit.exe'),
      nextStep: expect.stringContaining('To capture one'),
    },
  ]);
});

test('meanwhile counts only the handler’s own thread', async () => {
  const calls = (count, operation, path) => Array.from({ length: count }, () => ({ operation, path }));
  const work = (name) =>
    name === 'WSE'
      ? [...calls(5, 'RegSetValue', 'HKLM\\SOFTWARE\\Search\\a'), ...calls(2, 'ReadFile', 'C:\\Data\\b')]
      : [];
  const noise = eventOf({ ...service, tid: 99 }, at(100), { operation: 'ReadFile', path: 'C:\\Data\\c' });
  const result = await readEvents([...pass(create, 0, { work }), noise]);
  expect(result.table('What the slowest handlers did').map((row) => [row['Key or folder'], row.Calls])).toEqual([
    ['HKLM\\SOFTWARE\\Search', 5],
    ['C:\\Data', 2],
  ]);
});

test('a comparison adds a logon’s passes, and does not take them for repeats', async () => {
  const side = (first) => ({
    paths: [scratchFolder().write('t.csv', exampleCsv([...pass(first, 0), ...pass(load, 3400)]))],
  });
  const { differences } = await read({ baseline: side(create), candidate: side({ ...create, GPSvc: 89 }) });
  expect(differences.find(({ label }) => label === 'GPSvc')).toMatchObject({
    baseline: 48,
    candidate: 96,
    ratio: 2,
    verdict: 'not-tested',
  });
});
