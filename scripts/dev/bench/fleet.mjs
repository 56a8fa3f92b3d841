import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { cliPath, reportMemory } from './race.mjs';

/**
 * @param {string[]} hosts
 * @param {number} liveCount
 */
async function probe(hosts, liveCount) {
  const start = performance.now();
  const args = [
    ...reportMemory,
    cliPath,
    'probe',
    'mitigations',
    '--json',
    ...hosts.flatMap((host) => ['--host', host]),
  ];
  /** @type {string} */
  const output = await new Promise((resolve) =>
    execFile(process.execPath, args, { maxBuffer: 2 ** 28 }, (_, stdout) => resolve(stdout)),
  );
  const [json = '', peakMb] = output.split('Peak MB ');
  /** @type {Record<'readings' | 'errors', { source: string, cause: string }[]>} */
  const { readings, errors } = JSON.parse(json);
  const answered = new Set(readings.map(({ source }) => source)).size;
  const silent = errors.filter(({ cause }) => cause === 'connect-timeout').length;
  if (answered !== liveCount || silent !== hosts.length - liveCount)
    throw new Error(`${answered} of ${hosts.length} hosts answered, and ${silent} were silent.`);
  console.log(
    `${answered} live and ${silent} silent hosts: ${((performance.now() - start) / 1000).toFixed(0)} s, ${Number(peakMb)} MB`,
  );
}

/**
 * The same live host under many names, alone and then among as many that take the connection and never answer.
 * @param {{ sshPort: number }} lab
 */
export default async function fleet({ sshPort }) {
  const server = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const live = Array.from({ length: 250 }, (_, i) => `ssh://live${i}.lab:${sshPort}`);
  try {
    await probe(live, live.length);
    await probe(
      live.flatMap((host, i) => [`ssh://silent${i}.lab:${port}`, host]),
      live.length,
    );
  } finally {
    server.close();
  }
}
