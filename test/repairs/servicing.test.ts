import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { codes } from '../../app/diagnostics/servicing/codes';
import { exampleFailure, examplePackage, exampleRoutine } from '../../app/sources/cbs-log/example';
import { eventOf, exampleCsv } from '../../app/sources/trace/examples/events';
import { corpus, hasCorpus, scratchFolder } from '../support/files';
import { read, readContent } from '../support/read';
import { wizardsFor } from '../support/search';

const problems = ({ findings }) => findings.filter(({ outcome }) => outcome === 'problem');
const info = (text) => `2026-03-02 10:00:00, Info                  CBS    ${text}\r\n`;

describe.skipIf(!hasCorpus)('corpus', () => {
  const at = (name) => join(corpus, 'cbs', name);

  test.each([
    ['80070308', 'KB3172605', 'Over-removing a TLC'],
    ['800736b3', 'KB3177467', 'STATUS_SXS_ASSEMBLY_NOT_FOUND originated'],
    ['80070057', 'KB3003743', 'Failed to get component version: 6.1.7601.22653'],
  ])('0x%s is one failure of %s, with its cause first', async (code, update, cause) => {
    const result = await read([at(`excerpt-${code}.log`)]);
    expect(problems(result)).toMatchObject([
      { id: 'servicing-failure', subject: `0x${code}`, title: expect.stringContaining(update) },
    ]);
    const [first] = result.table('The lines behind each failure');
    expect(first.Text).toContain(cause);
    expect(readFileSync(at(`excerpt-${code}.log`), 'utf8').split('\n')[Number(first.Line) - 1]).toContain(cause);
  });

  test('a healthy log raises nothing, though it has a code hundreds of times', async () => {
    const result = await read([at('healthy-windows-11.log.gz')]);
    expect(result.verdict).toBe('clear');
    expect(await result.sql("SELECT count(*) AS n FROM servicing_log WHERE message LIKE '%0x800f0805%'")).toEqual([
      { n: String(gunzipSync(readFileSync(at('healthy-windows-11.log.gz')))).match(/0x800f0805.*/g).length },
    ]);
  });
});

test('failures are grouped by package and code across a long log, and one that installs later is no problem', async () => {
  const fails = (number, code) =>
    exampleRoutine.repeat(2000) +
    exampleFailure(number, code, 'NAME', 'A file is missing') +
    info(`Session: 1_2 finalized. Reboot required: no [HRESULT = ${code} - NAME]`);
  const result = await readContent(
    fails(1, '0x800f0831') +
      fails(2, '0x80070005') +
      fails(1, '0x800f0831') +
      info(
        `Reporting package change completion for package: ${examplePackage(2)}, current: Installed, status: 0x0, failure source: Not Applicable`,
      ),
  );
  expect(problems(result)).toMatchObject([{ subject: '0x800f0831', reason: expect.stringContaining('2 times') }]);
  expect(result.findings).toContainEqual(expect.objectContaining({ subject: '0x80070005', outcome: 'ok' }));
});

describe('a failure of part 49 of an update, at version 9.2', () => {
  const named = (name, version) => `${name}~31bf3856ad364e35~amd64~~${version}`;
  const failure = `2026-03-01 10:00:00, Error                 CBS    Failed on package: ${named('Package_49_for_KB1', '9.2')} [HRESULT = 0x80070057 - E_INVALIDARG]\r\n`;
  const done = (name, version, state) =>
    info(`Reporting package change completion for package: ${named(name, version)}, current: ${state}, status: 0x0`);

  test.each([
    ['Package_for_KB1', '9.2', 'Installed', 0],
    ['Package_for_KB1', '10.1', 'Installed', 0],
    ['Package_for_KB1', '9.1', 'Installed', 1],
    ['Package_for_KB1', '9.2', 'Staged', 1],
    ['Package_for_KB1', '9.2', 'Absent', 1],
    ['Package_48_for_KB1', '9.2', 'Installed', 1],
  ])('then %s %s is %s: %i stands', async (name, version, state, standing) => {
    expect(problems(await readContent(failure + done(name, version, state)))).toHaveLength(standing);
  });

  test('is unknown if only a later file, which may be another machine’s, has it installed', async () => {
    const folder = scratchFolder();
    folder.write('CbsPersist.log', failure);
    folder.write('CBS.log', done('Package_for_KB1', '9.2', 'Installed'));
    expect((await read([folder.path])).findings.map(({ outcome }) => outcome).sort()).toEqual(['ok', 'unknown']);
  });
});

test('no failure against one is a difference', async () => {
  const folder = scratchFolder();
  const { headline } = await read({
    baseline: { paths: [folder.write('good.log', exampleRoutine)] },
    candidate: { paths: [folder.write('bad.log', exampleFailure(1, '0x800f0831', 'NAME', 'A file is missing'))] },
  });
  expect(headline).toMatch(/^The sides differ in 1 reading: Failing updates\. On the candidate: KB/);
});

test('a comparison’s headline names the problems of the baseline, and those that both sides have', async () => {
  const folder = scratchFolder();
  const bad = (name, kb) => ({
    paths: [folder.write(name, exampleFailure(kb, '0x800f0831', 'NAME', 'A file is missing'))],
  });
  const good = { paths: [folder.write('good.log', exampleRoutine)] };
  expect((await read({ baseline: bad('a.log', 1), candidate: good })).headline).toContain(
    'Only the baseline has problems: ',
  );
  expect((await read({ baseline: bad('a.log', 1), candidate: bad('b.log', 2) })).headline).toContain(
    'Both sides have problems: ',
  );
});

test('an excerpt with no-break spaces reads as the log does', async () => {
  const log = exampleFailure(1, '0x800f0831', 'NAME', 'A file is missing');
  const headlineOf = async (text) => (await read([scratchFolder().write('CBS.log', text)])).headline;
  expect(await headlineOf(log.replaceAll(' ', '\u00a0'))).toBe(await headlineOf(log));
});

test('a leaked session fails no update', async () => {
  const leak = info('Session leak detected [HRESULT = 0x800f0909 - CBS_E_PUBLIC_OBJECT_LEAK]').replace(
    'Info ',
    'Error',
  );
  expect((await readContent(leak)).findings).toMatchObject([{ outcome: 'ok' }]);
});

test('only the last scan’s unrepaired damage counts, on dated lines or not', async () => {
  const scan = (...items) => info('Checking System Update Readiness.') + items.join('');
  const damaged = scan(
    '(p)\tCSI Payload Corrupt\t\t\tamd64_a\\a.dll\r\n',
    info('(p)\tCBS MUM Missing\t(n)\tPackage_1'),
    info('(p)\tCSI Payload Corrupt\t(w)\t(Fixed)\tamd64_b'),
  );
  expect(problems(await readContent(damaged))).toMatchObject([
    { title: expect.stringContaining('left 2 items damaged') },
  ]);
  expect(problems(await readContent(damaged + scan()))).toEqual([]);
});

test('exports of a component that has another name on each machine are compared by its values', async () => {
  const folder = scratchFolder();
  const file = (name, values) => {
    const text = `\ufeffWindows Registry Editor Version 5.00\r\n\r\n[HKEY_LOCAL_MACHINE\\Loaded\\DerivedData\\Components\\${name}]\r\n${values.map((value) => `"${value}"=hex:01,\\\r\n  02\r\n`).join('')}`;
    return { paths: [folder.write(`${name}.reg`, Buffer.from(text, 'utf16le'))] };
  };
  const result = await read({
    baseline: file('a', ['identity', 'S256H', 'c!a']),
    candidate: file('b', ['identity', 'c!b', 'f!own']),
  });
  expect(result.findingsOf('components-missing')).toMatchObject([
    { title: 'The key lacks S256H, which the working machine has' },
  ]);
});

test('the start page finds the wizard by each code that is explained', () => {
  for (const code of Object.keys(codes)) expect(wizardsFor(`error ${code.toUpperCase()}`)).toEqual(['update-fails']);
});

describe('a program in a trace', () => {
  const traced = (calls, process = 'app.exe') =>
    readContent(
      exampleCsv(
        calls.map(([operation, path, result, detail, { by = process, lateS = 0 } = {}], i) =>
          eventOf({ process: by, pid: 8, tid: 9 }, 1e11 + 1e4 * i + 1e7 * lateS, { operation, path, result, detail }),
        ),
      ),
    );
  const search = (name) =>
    ['C:\\App', 'C:\\Windows'].map((folder) => ['CreateFile', `${folder}\\${name}`, 'NAME NOT FOUND']);
  const exit = (status) => ['Process Exit', '', 'SUCCESS', `Exit Status: ${status}, User Time: 0.0 seconds`];
  const denied = ['RegOpenKey', 'HKLM\\SOFTWARE\\App', 'ACCESS DENIED'];

  test('a DLL counts if it was never found, and the program failed', async () => {
    const calls = [
      ...search('found.dll'),
      ['CreateFile', 'D:\\Found.dll'],
      ...search('wow64log.dll'),
      ...search('lost.dll'),
    ];
    expect(problems(await traced([...calls, exit(-1073741515)]))).toMatchObject([
      { severity: 'critical', title: 'app.exe ended with 0xC0000135, and never found lost.dll' },
    ]);
    expect(problems(await traced([...calls, exit(0)]))).toEqual([]);
  });

  test.each(['api-ms-win-crt-runtime-l1-1-0.dll', 'tbbmalloc.dll'])('%s is needed', async (name) => {
    expect(problems(await traced([...search(name), exit(-1073741515)]))).toMatchObject([{ severity: 'critical' }]);
  });

  test('the next program with its PID neither hides a failure nor is blamed for it', async () => {
    const calls = [...search('lost.dll'), exit(-1073741515), [...exit(1), { by: 'reg.exe' }]];
    expect(problems(await traced(calls))).toMatchObject([{ title: expect.stringMatching(/^app.exe/) }]);
  });

  test('a refusal counts though its error box stayed open, if the exit says so too', async () => {
    expect(problems(await traced([denied, [...exit(-1073741790), { lateS: 9 }]]))).toHaveLength(1);
    expect(problems(await traced([denied, [...exit(1), { lateS: 9 }]]))).toEqual([]);
  });

  test('a refusal counts if it stood, and the program failed', async () => {
    expect(problems(await traced([denied, exit(5)]))).toMatchObject([{ id: 'denied-before-exit', subject: 'app.exe' }]);
    expect(problems(await traced([denied, denied.slice(0, 2), exit(1)]))).toEqual([]);
  });

  test('BrokerAgent’s missing program is named, beside its refusals', async () => {
    const result = await traced(
      [denied, ['CreateFile', 'C:\\Program Files (x86)\\Citrix\\System32\\SCService64.exe', 'NAME NOT FOUND']],
      'BrokerAgent.exe',
    );
    expect(problems(result)).toMatchObject([{ title: expect.stringMatching(/^SCService64.exe was looked for/) }]);
    expect(result.table('The nearest failures').map(({ Result }) => Result)).toEqual([
      'NAME NOT FOUND',
      'ACCESS DENIED',
    ]);
  });
});
