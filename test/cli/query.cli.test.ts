import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { busyHost } from '../../scripts/dev/traces/busy-host.mjs';
import { writePml } from '../../scripts/dev/traces/write-pml.mjs';
import { jumpbench } from '../support/cli';
import { scratchFolder } from '../support/files';
import { read } from '../support/read';

function trace(folder, name, count) {
  writePml(folder.at(name), busyHost(0, count));
  return folder.at(name);
}

test('query prints rows with numbers as numbers, goes on past a bad file, and leaves nothing behind', async () => {
  const folder = scratchFolder();
  const paths = [trace(folder, 'a.pml', 3), trace(folder, 'b.pml', 5000), folder.write('c.pml', 'nonsense')];
  const sql =
    'SELECT source, count(*) AS n, sum(seq) AS total, 1.5 AS half, max(offset_ms) AS last FROM trace_events GROUP BY 1 ORDER BY 1';
  const { code, json } = await jumpbench(['query', ...paths, '--sql', sql, '--json'], {
    env: { JUMPBENCH_HOME: folder.at('home') },
  });
  expect([code, json]).toMatchObject([
    1,
    {
      rows: [
        { source: 'a.pml', n: 3, total: 6, half: 1.5, last: 0.12 },
        { source: 'b.pml', n: 5000, total: 12_502_500 },
      ],
      warnings: [],
      errors: [{ source: 'c.pml' }],
    },
  ]);
  expect(readdirSync(join(folder.at('home'), 'scratch'))).toEqual([]);

  const all = await jumpbench(['query', paths[1], '--sql', 'FROM trace_events', '--json']);
  expect(all.json.rows).toHaveLength(5000);
  const text = await jumpbench([
    'query',
    paths[0],
    '--sql',
    'SELECT seq, pid IS NULL AS lost FROM trace_events ORDER BY seq',
  ]);
  expect(text.stdout).toMatch(/seq +lost\n +1 +false\n +2/);
  const wrong = await jumpbench(['query', paths[0], '--sql', 'SELECT nothing FROM trace_events', '--json']);
  expect([wrong.code, wrong.stdout, wrong.stderr]).toEqual([2, '', expect.stringContaining('"nothing" not found')]);
});

test('SQL cannot change the tables, or reach a file or the network', async () => {
  const folder = scratchFolder();
  const visits = [];
  const server = createServer((request, response) => response.end(String(visits.push(request.url)))).listen(
    0,
    '127.0.0.1',
  );
  onTestFinished(() => void server.close());
  const { sql } = await read([trace(folder, 'a.pml', 10)]);
  const [secret, out] = [folder.write('secret.csv', 'a\n1'), folder.at('out')];
  for (const statement of [
    `FROM read_csv('${secret}')`,
    `FROM '${secret}'`,
    `FROM glob('${folder.path}/*')`,
    `FROM read_text('http://127.0.0.1:${server.address().port}/')`,
    `COPY trace_events TO '${out}'`,
    `SELECT 1; COPY (SELECT 1) TO '${out}'`,
    `ATTACH '${out}'`,
    `FROM enable_profiling(save_location = '${out}')`,
    'INSTALL httpfs',
    'SET enable_external_access = true',
    'DROP VIEW trace_events',
    'DELETE FROM import_1.events',
    '',
  ]) {
    await expect(sql(statement), statement).rejects.toThrow(
      /disabled|locked|Only one SELECT|read-only|extension|does not exist/i,
    );
  }
  expect([existsSync(out), visits, await sql('SELECT count(*) AS n FROM trace_events')]).toEqual([
    false,
    [],
    [{ n: 10 }],
  ]);
});

test('a snapshot of a trace compares without its events, and query says that it has none', async () => {
  const folder = scratchFolder();
  const [saved, other] = [folder.at('a.jbench'), trace(folder, 'b.pml', 2000)];
  const analysed = await jumpbench(['analyze', trace(folder, 'a.pml', 1000), '--save', saved]);
  expect(analysed.stdout).toMatch(/^1,000 calls took.*By operation.*Longest stalls.*holds no logon/s);
  const compared = await jumpbench(['compare', '--baseline', saved, '--candidate', other]);
  expect(compared.stdout).toMatch(/there are more of them.*The difference by key or folder/s);
  const { json } = await jumpbench(['query', saved, '--sql', 'FROM trace_events', '--json']);
  expect(json).toMatchObject({
    rows: [],
    warnings: [{ message: expect.stringContaining('not the events behind them') }],
  });
});
