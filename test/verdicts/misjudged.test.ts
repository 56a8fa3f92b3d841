import { expect, test } from 'vitest';
import { fault } from '../support/files';
import { misjudged } from '../support/misjudged';
import { read, readContent } from '../support/read';
import { wizardsFor } from '../support/search';
import { titleAfter } from '../support/wizards';

const readFaults = (...names) => read(names.map(fault), { keepTables: false });

test.each(misjudged)('%s gives the verdict %s', async (name, verdict, id, headline) => {
  const result = await readFaults(name);
  expect(result).toMatchObject({ verdict, headline: expect.stringMatching(headline) });
  expect(result.findings.find(({ outcome }) => outcome === 'problem')?.id ?? null).toBe(id);
});

test.each([
  ['available-bytes.csv', 'low-memory', /mean of 90\.1/],
  ['alive-on-445.pcap', 'unreachable-server', /answers on port 445, and only 139 is silent/],
  ['cbs-57-wrong-cause.log', 'servicing-failure', /poqexec that failed/],
  ['cbs-cleared-by-restart.log', 'servicing-failure', /the restart that followed ended well/],
  ['hook-call-throws.js', 'script-throws', /lines after it never run.* stays: beforeLogon/],
])('%s is explained', async (name, id, words) => {
  const said = (await readFaults(name)).findingsOf(id).map(({ title, reason }) => `${title} ${reason}`);
  expect(said).toContainEqual(expect.stringMatching(words));
});

test('a code alone does not lead to the COMPONENTS hive, and a logged cause has its own remedy', async () => {
  expect(JSON.stringify((await readFaults('cbs-57-wrong-cause.log')).findings)).not.toMatch(/COMPONENTS|v!/);
  expect((await readFaults('vda-cannot-reach.xml')).findings[0].remedy.id).toBe('reach-registrar');
});

test('a load whose start is not in the log keeps its exact time', async () => {
  const { readings } = await readFaults('fslogix-failure-without-start.log');
  expect(readings.map(({ value }) => value)).toContain(45_210);
});

test.each([
  ['slow-logons', 'gather', ['logon-hung'], 'Loading the profile takes the most time'],
  ['slow-logons', 'gather', ['fslogix-reattach-loop.log'], 'FSLogix could not use a container'],
  ['vda-registration', 'check', ['vda-healthy.xml'], 'Registered, with nothing wrong'],
  [
    'vda-registration',
    'check',
    ['vda-healthy.xml', 'vda-stale-success.xml'],
    'The VDA and its controllers cannot communicate',
  ],
  ['vda-registration', 'check', ['vda-healthy.xml', 'no-such-file.xml'], 'Not everything could be checked'],
  ['database-outage', 'read', ['outage-without-start.xml'], 'The database was lost'],
  ['app-start', 'read', ['crash-exit-unreported.csv'], 'It crashed'],
  ['launch-customization', 'read', ['script-wrong-case.js'], 'The script is at fault'],
  ['update-fails', 'read', ['cbs-57-wrong-cause.log'], 'Servicing failed'],
  ['update-fails', 'read', ['cbs-cleared-by-restart.log', 'sfc-unrepaired.log'], 'Servicing failed'],
  ['users-fit', 'size', ['load-ok-while-failing.jtl'], 'Response time sets the limit'],
])('the wizard %s, at %s with %j in either order, says "%s"', async (wizard, step, names, title) => {
  for (const order of [names, names.toReversed()])
    expect(titleAfter(wizard, step, await readFaults(...order))).toBe(title);
});

test.each(['0x800F081F', '800f081f', '-2146498529', '2148468767'])('the update code %s is explained', async (code) => {
  const { findings } = await readContent(`Error ${code}`);
  expect(`${findings[0].title} ${findings[0].reason}`).toMatch(/0x800f081f.*source/s);
  expect(wizardsFor(code)).toEqual(['update-fails']);
});

test('"Since" applies to files', async () => {
  const since = (text) => read([fault('outage-without-start.xml')], { parameters: { since: text }, timeZone: 'UTC' });
  expect((await since('2026-12-28 00:00')).verdict).toBe('problems');
  expect((await since('2026-12-29 00:00')).verdict).toBe('incomplete');
});
