// npm run bench [-- <name>...]
import { cpus, totalmem } from 'node:os';
import { startLab } from './lab/targets.mjs';
import { hasLab, installLab } from './lab/tools.mjs';
import { build, installPackages, main, SetupError } from './workspace.mjs';

const benchmarks = [
  'remoting',
  'startup',
  'commands',
  'traces',
  'large-traces',
  'explore',
  'logs',
  'triage',
  'inventory',
  'site',
  'monitor',
  'causes',
  'counters',
  'disks',
  'servicing',
  'redaction',
  'fleet',
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : benchmarks;

await main(async () => {
  if (!hasLab) throw new SetupError('The benchmarks use the lab, which needs Debian.');
  if (!chosen.every((name) => benchmarks.includes(name))) throw new SetupError(`Choose from ${benchmarks.join(', ')}.`);
  installPackages();
  build();
  installLab();
  // Node reads these at every start, which a jump box does not have it do.
  delete process.env.NODE_EXTRA_CA_CERTS;
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
  );

  const lab = await startLab();
  try {
    Object.assign(process.env, lab.env);
    for (const name of chosen) await (await import(`./bench/${name}.mjs`)).default(lab);
  } finally {
    lab.stop();
  }
});
