// The built command line as a Windows process: Node for Windows, and PowerShell 7 for Windows, under Wine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { exampleVhd } from '../../app/sources/vdisk/example';
import { windowsApp, windowsNode, windowsPowerShell, wine } from '../../scripts/dev/lab/tools.mjs';
import { password, website } from '../support/citrix-stand-ins';
import { briefly, causesOf, jumpbench, valuesOf } from '../support/cli';
import { fault, root, scratchFolder } from '../support/files';
import { commandLines, holdWine, lab } from '../support/lab';

const launcher = 'app\\bin\\jumpbench.cmd';
const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** Jumpbench, its data and its files, in folders with spaces and accents. */
function install() {
  const scratch = scratchFolder();
  const at = (name) => scratch.at(join('Müller & Söhne 日本', name));
  for (const name of ['dist/node', 'dist/report', 'scripts/probes', 'scripts/remedies', 'package.json'])
    cpSync(join(root, name), at(`app/resources/app.asar/${name}`), { recursive: true });
  symlinkSync(join(windowsApp, 'node_modules'), at('app/node_modules'));
  // Node takes Electron's place in the package, behind the real launcher.
  cpSync(join(root, 'scripts/dev/package/jumpbench.cmd'), at('app/bin/jumpbench.cmd'));
  symlinkSync(windowsNode, at('app/Jumpbench.exe'));
  const env = {
    ...process.env,
    JUMPBENCH_HOME: onWindows(at('data')),
    JUMPBENCH_POWERSHELL: onWindows(windowsPowerShell),
  };

  /** Node for Windows cannot use Linux's pipes, so its output goes to files. */
  async function run(args, changes = {}) {
    const [out, err] = [scratch.at('out'), scratch.at('err')];
    const stdio = ['ignore', openSync(out, 'w'), openSync(err, 'w')];
    const child = spawn(wine, ['cmd', '/c', launcher, ...args], { cwd: at(''), env: { ...env, ...changes }, stdio });
    const [code] = await once(child, 'exit');
    const [stdout, stderr] = [out, err].map((path) => readFileSync(path, 'utf8'));
    return { code, stdout, stderr, json: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined };
  }
  const write = (name, content) => scratch.write(join('Müller & Söhne 日本', name), content);
  const leftovers = () => [
    ...commandLines().filter((line) => /pwsh\.exe.*-Command -|Jumpbench\.exe/.test(line)),
    ...(existsSync(at('data/scratch')) ? readdirSync(at('data/scratch')) : []),
    ...readdirSync(at(''), { recursive: true }).filter((name) => !name.startsWith('app') && /\.(\d+|lock)$/.test(name)),
  ];
  return { at, run, write, leftovers, env };
}

describe.skipIf(!lab)('under Wine, the command line', () => {
  beforeEach(holdWine);

  test('reads, saves, queries, exports and keeps, with the results that it has on Linux', async () => {
    const { at, run, write, leftovers } = install();
    const trace = write('Tracé 1.csv', readFileSync(fault('secrets-trace.csv')));
    const read = await run(['analyze', 'Tracé 1.csv', '--json', '--keep', '--with-tables', '--save', 'été.jbench']);
    expect([read.code, read.json], read.stderr).toEqual([0, (await jumpbench(['analyze', trace, '--json'])).json]);
    // Windows PowerShell decodes a pipe in the console's code page.
    expect(read.stdout).toMatch(/^[ -~\n]*$/);

    const { json } = await run(['query', 'été.jbench', '--json', '--sql', 'SELECT count(*) AS n FROM trace_events']);
    expect(json.rows).toEqual([{ n: 38 }]);
    expect((await run(['export', 'été.jbench', '--redact', '--out', 'été.xlsx'])).code).toBe(0);
    expect((await run(['history', '--json'])).json.tables[0].rows).toHaveLength(1);

    const refused = await run(['analyze', 'Tracé 1.csv', '--save', 'TRACÉ 1.CSV', '--force']);
    expect([refused.code, readFileSync(trace)]).toEqual([2, readFileSync(fault('secrets-trace.csv'))]);
    for (const name of ['a.vhd', 'b.vhd']) write(name, exampleVhd({ id: 1, virtualBytes: 2 ** 22 }));
    expect((await run(['verify-disk', 'a.vhd', onWindows(at('b.vhd')), '--json'])).json.identical).toBe(true);
    await expect.poll(leftovers).toEqual([]);
  });

  test('probes this machine, and leaves nothing behind', async () => {
    const { run, leftovers } = install();
    const { code, json, stderr } = await run(['probe', 'host', '--json']);
    expect([code, valuesOf(json, 'host.os')], stderr).toEqual([0, { local: expect.stringContaining('Windows') }]);
    await expect.poll(leftovers).toEqual([]);
  });

  // Wine's taskkill refuses to end a tree, as one that policy blocks does.
  test('stops a probe at its time limit and exits, though taskkill fails', async () => {
    const { run, write, leftovers } = install();
    write('stuck.ps1', 'Start-Sleep 600');
    const task = ['task-benchmark', '--yes', ...briefly, '--param', 'script=stuck.ps1'];
    const { code, json } = await run(['probe', ...task, '--timeout', '8', '--json']);
    expect([code, causesOf(json)]).toEqual([1, { local: 'timeout' }]);
    await expect.poll(leftovers).toEqual([]);
  });

  test('names a PowerShell that Windows will not start', async () => {
    const { run, write } = install();
    const blocked = onWindows(write('powershell.exe', 'This is no program.'));
    const { code, json, stderr } = await run(['probe', 'host', '--json'], { JUMPBENCH_POWERSHELL: blocked });
    expect([code, json && causesOf(json)], stderr).toEqual([1, { local: 'powershell-broken' }]);
  });

  test('asks for a password at its console when it has no standard input, as the packaged program has none', async () => {
    const { at, write, env } = install();
    const site = await website();
    const args = [
      'probe',
      'launch-check',
      '--yes',
      '--host',
      site.url,
      '--param',
      'allow-http=yes',
      '--user',
      'LAB\\user01',
    ];
    write('ask.cmd', `@call ${launcher} ${args.join(' ')} <NUL\r\n`);
    // Wine stops Linux's own echo only at its first read, just after the prompt. Its console's echo is the one to test.
    const terminal = spawn('script', ['--echo=never', '-qec', `${wine} cmd /c ask.cmd`, '/dev/null'], {
      cwd: at(''),
      env,
    });
    let shown = '';
    terminal.stdout.on('data', (chunk) => {
      shown += chunk;
    });
    await expect.poll(() => shown, { timeout: 60_000 }).toMatch(/Password.*user01/);
    terminal.stdin.write(`${password}\r`);
    expect(await once(terminal, 'exit'), shown).toEqual([0, null]);
    expect([site.calls.includes('Authentication/Logoff'), shown.includes('<word>')]).toEqual([true, false]);
  });
});
