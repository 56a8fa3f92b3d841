// A loopback server with ready pages stands in for Monitor, so that the time is Jumpbench's own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { monitorRows } from '../monitor-rows.mjs';
import { examplesOf } from './generated.mjs';
import { cliPath, reportMemory } from './race.mjs';

/** @param {number} userCount */
async function setsOf(userCount) {
  const { exampleVisits } = await examplesOf('monitor');
  const harm = (/** @type {any} */ { machine }) =>
    machine.hypervisor === 'esx2.example.com' && { slowMs: { profile: 12_000 } };
  const sets = monitorRows(
    exampleVisits({
      userCount,
      machineCount: userCount / 16,
      dayCount: 7,
      untilMs: new Date().setUTCHours(0, 0, 0, 0),
      harm,
    }),
  );
  const sessions = new Map(
    (sets.Sessions ?? []).map((one) => [
      one.SessionKey,
      Object.assign(one, { Connections: /** @type {unknown[]} */ ([]) }),
    ]),
  );
  for (const one of sets.Connections ?? []) sessions.get(one.SessionKey)?.Connections.push(one);
  sets.SessionMetrics = (sets.SessionMetrics ?? [])
    .filter((_, i) => i % 2)
    .map((one) => ({ ...one, MeanMs: one.IcaRttMS }));
  return sets;
}

/** @param {Awaited<ReturnType<typeof setsOf>>} sets */
function metadataOf(sets) {
  const described = Object.entries(sets).map(([name, [row = {}]]) => {
    const properties = Object.keys(row).map((key) => `<Property Name="${key}" Type="${key}"/>`);
    return `<EntityType Name="${name}">${properties.join('')}</EntityType><EntitySet Name="${name}" EntityType="${name}"/>`;
  });
  return `<Schema>${described.join('')}</Schema>`;
}

/** @param {number} userCount */
async function measure(userCount) {
  const sets = await setsOf(userCount);
  const chosen = new Map();
  let lastAnswerAt = 0;
  const server = createServer(({ url = '' }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://monitor');
    const name = pathname.replace(/.*\//, '');
    const filter = searchParams.get('$filter') ?? searchParams.get('$apply') ?? '';
    const [, field = '', from = '', until = ''] = /(\w+) ge (\S+) and \w+ lt (\S+)/.exec(filter) ?? [];
    const isWanted = (/** @type {Record<string, any>} */ row) =>
      field ? row[field] >= from && row[field] < until : !filter;
    if (!chosen.has(name + filter)) chosen.set(name + filter, (sets[name] ?? []).filter(isWanted));
    const [rows, skip] = [chosen.get(name + filter), Number(searchParams.get('skip'))];
    searchParams.set('skip', String(skip + 1000));
    const page = {
      value: rows.slice(skip, skip + 1000),
      ...(rows.length > skip + 1000 && { '@odata.nextLink': `${name}?${searchParams}` }),
    };
    response.end(name === '$metadata' ? metadataOf(sets) : JSON.stringify(page));
    lastAnswerAt = performance.now();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const seconds = (/** @type {number} */ ms) => `${(ms / 1000).toFixed(1)} s`;
  const saving = ['--save', join(tmpdir(), 'jumpbench-monitor.jbench'), '--with-tables'];
  for (const options of [[], saving]) {
    const startAt = performance.now();
    const args = ['probe', 'monitor', '--host', `127.0.0.1:${port}`, '--param', 'since=8d', ...options];
    const child = spawn(process.execPath, [...reportMemory, cliPath, ...args]);
    const printed = once(child.stdout, 'readable').then(() => performance.now());
    const [output, printedAt] = await Promise.all([text(child.stdout), printed, once(child, 'close')]);
    if (!output.startsWith('Logons are slower on the hypervisor host esx2'))
      throw new Error(`A wrong result:\n${output.slice(0, 500)}`);
    const times = `${seconds(lastAnswerAt - startAt)} to read, ${seconds(printedAt - lastAnswerAt)} from the last page to the findings`;
    console.log(
      `  ${sets.Sessions?.length} sessions${options.length > 0 ? ', with their table' : ''}: ${times}, ${/Peak MB (\d+)/.exec(output)?.[1]} MB`,
    );
  }
  server.close();
}

export default async function monitor() {
  console.log('\nReading a week from Monitor');
  for (const userCount of [6400, 64_000]) await measure(userCount);
}
