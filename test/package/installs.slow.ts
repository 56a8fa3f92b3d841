import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { killTree } from '../../app/engine/powershell/kill-tree';
import { exampleCsv } from '../../app/sources/trace/examples/events';
import { publishedLogon } from '../../app/sources/trace/examples/logon';
import { exampleVhd } from '../../app/sources/vdisk/example';
import { busyHost } from '../../scripts/dev/traces/busy-host.mjs';
import { writePml } from '../../scripts/dev/traces/write-pml.mjs';
import { unpacked } from '../support/exports';
import { root, scratchFolder } from '../support/files';
import { closedPort, lab } from '../support/lab';

const sh = (command, args, options) =>
  execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28, ...options });

/** Probes, reads, compares, exports and opens the window, outside the checkout. `window` is the command that opens it. */
async function useEverything(cli, window, extraEnv = {}) {
  const work = scratchFolder();
  const options = { cwd: work.path, env: { ...process.env, JUMPBENCH_HOME: work.at('home'), ...extraEnv } };
  const jumpbench = (...args) => sh(cli[0], [...cli.slice(1), ...args], options);
  work.write('logon.csv', exampleCsv(publishedLogon()));
  for (const name of ['a.vhd', 'b.vhd']) work.write(name, exampleVhd({ id: 1, virtualBytes: 2 ** 26 }));

  for (const name of ['a', 'b']) jumpbench('probe', 'mitigations', 'host', '--save', `${name}.jbench`);
  const { differences } = JSON.parse(
    jumpbench('compare', '--baseline', 'a.jbench', '--candidate', 'b.jbench', '--json', '--save', 'c.jbench'),
  );
  expect(differences).toContainEqual(expect.objectContaining({ id: 'host.os', verdict: 'same' }));
  expect(jumpbench('analyze', 'logon.csv')).toContain('DefaultAssociationsProfileHandler');
  // A machine with more cores starts threads, which load their own files from the package.
  writePml(work.at('busy.pml'), busyHost(0, 3000));
  const threaded = { ...options, env: { ...options.env, JUMPBENCH_THREADS: '2', JUMPBENCH_PART_KB: '16' } };
  expect(sh(cli[0], [...cli.slice(1), 'analyze', 'busy.pml'], threaded)).toBe(jumpbench('analyze', 'busy.pml'));
  expect(jumpbench('verify-disk', 'a.vhd', 'b.vhd')).toContain('identical');
  for (const name of ['c.html', 'c.xlsx', 'c.pdf']) {
    jumpbench('export', 'c.jbench', '--redact', '--out', name);
    expect(unpacked(work.at(name))).toContain('Redacted');
  }

  const port = await closedPort();
  const [file, ...args] = window(port);
  const opened = spawn(file, [...args, 'logon.csv'], { ...options, stdio: 'ignore' });
  onTestFinished(() => killTree(opened));
  let browser = null;
  await expect
    .poll(async () => (browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`).catch(() => null)), {
      timeout: 60_000,
    })
    .not.toBeNull();
  await expect
    .poll(() => browser.contexts()[0].pages()[0]?.locator('h1').innerText(), { timeout: 60_000 })
    .toMatch(/^Profile handlers took/);
}

describe.skipIf(!lab)('outside the checkout', { timeout: 900_000 }, () => {
  test('the zip works from a read-only folder, offline, with signed probes', async () => {
    sh('npm', ['run', '-s', 'package'], { cwd: root });
    const release = join(root, 'release');
    expect(sh('sha256sum', ['-c', 'SHA256SUMS'], { cwd: release })).toMatch(/\.zip: OK/);
    const place = scratchFolder();
    sh('unzip', [
      '-q',
      join(
        release,
        readdirSync(release).find((name) => name.endsWith('.zip')),
      ),
      '-d',
      place.path,
    ]);
    const folder = place.at(readdirSync(place.path)[0]);
    expect(readFileSync(join(folder, 'NOTICES.md'), 'utf8')).toMatch(
      /## node-powershell.*## echarts.*## @duckdb\/node-bindings/s,
    );
    expect(existsSync(join(folder, 'LICENSES.chromium.html'))).toBe(true);
    expect(
      sh('npx', ['electron-fuses', 'read', '--app', join(folder, 'jumpbench')], {
        cwd: root,
        env: { ...process.env, NO_COLOR: '1' },
      }),
    ).toMatch(
      /NodeOptionsEnvironmentVariable is Disabled.*NodeCliInspectArguments is Disabled.*OnlyLoadAppFromAsar is Enabled/s,
    );

    // Signing appends such a block. Whether Windows trusts it is not tested.
    const probes = join(folder, 'resources/scripts/probes');
    for (const name of readdirSync(probes, { recursive: true }).filter((one) => one.endsWith('.ps1')))
      appendFileSync(
        join(probes, name),
        '\r\n# SIG # Begin signature block\r\n# AAAA\r\n# SIG # End signature block\r\n',
      );

    const readOnly = (flags) => ['unshare', flags, 'sh', '-c', 'mount --bind -o ro "$0" "$0" && exec "$@"', folder];
    const PATH = process.env.PATH.split(':')
      .filter((one) => !existsSync(join(one, 'node')) || one === '/usr/bin' || one === '/bin')
      .join(':');
    await useEverything(
      [...readOnly('-rmn'), join(folder, 'bin/jumpbench')],
      (port) => [...readOnly('-rm'), join(folder, 'jumpbench'), '--no-sandbox', `--remote-debugging-port=${port}`],
      { PATH, ELECTRON_OVERRIDE_DIST_PATH: '' },
    );
  });

  test.each([
    [
      'npm pack’s tarball',
      (folder) =>
        folder.at(
          sh('npm', ['pack', '-s', '--pack-destination', folder.path], { cwd: root }).trim().split('\n').at(-1),
        ),
    ],
    ['a git URL, at its last commit', () => `git+file://${root}`],
  ])('installed from %s, it probes, compares, exports and opens its window', async (_, source) => {
    const folder = scratchFolder();
    folder.write('package.json', '{}');
    sh('npm', ['install', '--no-audit', '--no-fund', source(folder)], { cwd: folder.path });
    const cli = folder.at('node_modules/.bin/jumpbench');
    // "open" passes no switch on, so this stands between it and the runtime to add one.
    await useEverything([cli], (port) => {
      folder.write(
        'runtime/electron',
        `#!/bin/sh\nexec '${process.env.ELECTRON_OVERRIDE_DIST_PATH}/electron' "$@" --remote-debugging-port=${port}\n`,
        0o755,
      );
      return ['env', `ELECTRON_OVERRIDE_DIST_PATH=${folder.at('runtime')}`, cli, 'open'];
    });
  });
});
