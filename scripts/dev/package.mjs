// npm run package
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDebianPackages, installElectron } from './lab/tools.mjs';
import { builderConfig, release } from './package/config.mjs';
import { announce, build, installPackages, main, root, run, SetupError } from './workspace.mjs';

const isWindows = process.platform === 'win32';

/** The bundler lists what it took in. These are shipped as they come. */
function notices() {
  const bundled = ['node', 'ui'].map((part) => readFileSync(join(root, 'dist', part, 'licences.md'), 'utf8'));
  const whole = ['@duckdb/node-bindings', 'iconv-lite', 'jschardet', 'safer-buffer', 'tinypool'].map(
    (name) => `## ${name}\n\n${readFileSync(join(root, 'node_modules', name, 'LICENSE'), 'utf8')}`,
  );
  const entries = new Set([...bundled.flatMap((text) => text.split(/^(?=## )/m).slice(1)), ...whole]);
  return [
    '# Third-party notices\n\nThose of Electron and Chromium are in the files beside this one.\n',
    ...entries,
  ].join('\n');
}

await main(async () => {
  if (!isWindows && process.platform !== 'linux') throw new SetupError('Jumpbench is packaged on Windows or Linux.');
  installPackages();
  build();
  installElectron();
  rmSync(release, { recursive: true, force: true });
  const noticesPath = join(root, 'node_modules', '.notices.md');
  writeFileSync(noticesPath, notices());

  const builder = await import('electron-builder');
  await builder.build({ projectDir: root, publish: 'never', config: builderConfig(noticesPath) });

  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const folder = `jumpbench-${version}-${isWindows ? 'win' : 'linux'}-${process.arch}`;
  const unpacked = readdirSync(release).find((name) => name.endsWith('-unpacked')) ?? '';
  renameSync(join(release, unpacked), join(release, folder));
  if (!isWindows) {
    // The runtime that set-up installs is copied whole, with Electron's demonstration app and set-up's own mark.
    for (const stray of ['resources/default_app.asar', '.complete'])
      rmSync(join(release, folder, stray), { force: true });
    // The builder's own archiver is a download.
    if (existsSync('/etc/debian_version')) installDebianPackages(['zip']);
    run('zip', ['-qry', `${folder}.zip`, folder], { cwd: release });
  }

  const artefacts = readdirSync(release).filter((name) => /\.(zip|msi)$/.test(name));
  const sums = artefacts.map(
    (name) =>
      `${createHash('sha256')
        .update(readFileSync(join(release, name)))
        .digest('hex')}  ${name}\n`,
  );
  writeFileSync(join(release, 'SHA256SUMS'), sums.join(''));
  announce(`Made ${[folder, ...artefacts, 'SHA256SUMS'].join(', ')} in ${release}.`);
});
