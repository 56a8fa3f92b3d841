// Monitor, as a real OData server behind a loopback front that is as awkward as a test asks for.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { exampleVisits } from '../../app/sources/monitor/example';
import { odataFolder } from '../../scripts/dev/lab/tools.mjs';
import { monitorRows } from '../../scripts/dev/monitor-rows.mjs';
import { serve } from '../support/citrix-stand-ins';

export const base = '/Citrix/Monitor/OData/v4/Data';
export const todayMs = new Date().setUTCHours(0, 0, 0, 0);

/** The six days up to last midnight. */
export const weekOf = (week = {}) =>
  exampleVisits({ userCount: 80, machineCount: 12, dayCount: 6, untilMs: todayMs, ...week });

/** One server for a test file. `load` replaces its rows, and gives a function that passes a request on to it. */
export function odataServer() {
  let child = null;
  afterAll(() => child?.kill());
  return async function load(visits, change = () => {}) {
    child ??= fork(join(import.meta.dirname, 'odata-server.cjs'), {
      cwd: odataFolder,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      env: { ...process.env, NODE_ENV: 'development', NODE_PATH: join(odataFolder, 'node_modules') },
    });
    const sets = monitorRows(visits);
    change(sets);
    child.send(sets);
    const [port] = await Promise.race([
      once(child, 'message'),
      once(child, 'exit').then(() => Promise.reject(new Error('The OData server ended.'))),
    ]);
    return async (path) => {
      const reply = await fetch(`http://127.0.0.1:${port}${path}`);
      return [reply.status, { 'Content-Type': reply.headers.get('content-type') }, await reply.text()];
    };
  };
}

/** `spoil` may answer in the server's place. */
export async function front(pass, spoil = () => null, tls) {
  const calls = [];
  const url = await serve(async (request, body) => {
    calls.push(decodeURIComponent(request.url.replace(base, '')));
    return (await spoil(request, calls.at(-1), body)) ?? pass(request.url);
  }, tls);
  return { url, calls };
}
