import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../workspace.mjs';
import { cliPath, race, timeProcess } from './race.mjs';

/** The packaged command line runs on Electron's own Node, which has V8's compile cache. */
export default async function commands() {
  const home = mkdtempSync(join(tmpdir(), 'jumpbench-bench-'));
  const runtimes = { Node: process.execPath, Electron: createRequire(import.meta.url)('electron') };
  const file = (/** @type {string} */ name) => [cliPath, 'analyze', join(root, 'test', 'faults', name)];
  try {
    for (const [name, runtime] of Object.entries(runtimes)) {
      const settings = [`JUMPBENCH_HOME=${home}`, 'ELECTRON_RUN_AS_NODE=1', runtime];
      /** @type {(args: string[], expected: RegExp) => () => number} */
      const timed = (args, expected) => () =>
        timeProcess('env', [...settings, ...args], (output) => expected.test(output));
      await race(
        `Short commands on ${name}`,
        {
          '--version': timed([cliPath, '--version'], /^\d/),
          'A small counter log': timed(file('cpu-blank.csv'), /Verdict/),
          'A small event log': timed(file('vda-healthy.xml'), /Verdict/),
          'An empty script': timed(['-e', ''], /^$/),
        },
        11,
      );
    }
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
