import { appendFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tableFiles } from '../../app/engine/tables/table-files';
import { exampleCounterLog, examplePaths } from '../../app/sources/counter-log/example';
import { scratchFolder } from '../support/files';
import { read } from '../support/read';

const log = (cpu) => exampleCounterLog('vda1', { minutes: 100, valuesAt: () => ({ [examplePaths.cpu]: cpu }) });

/** Large enough for its rows to wait. */
const padded = (text) => `${text}${`${' '.repeat(1000)}\r\n`.repeat(17_000)}`;
const countSql = 'SELECT count(*) AS n, max(value) AS most FROM counter_samples';

test('a large log’s rows are read when they are first asked for, up to where the log ended', async () => {
  const path = scratchFolder().write('load.csv', padded(log(30)));
  const run = new AbortController();
  const { sql, headline } = await read([path], { deferTables: true, signal: run.signal });
  run.abort();
  expect([headline, tableFiles.size]).toEqual([expect.stringContaining('30%'), 0]);
  appendFileSync(path, log(90));
  expect(await sql(countSql)).toEqual([{ n: 100, most: 30 }]);
});

test('the rows of a log that has been replaced are not passed off as the result’s', async () => {
  const path = scratchFolder().write('load.csv', padded(log(30)));
  const { sql } = await read([path], { deferTables: true });
  writeFileSync(path, padded(log(40)));
  await expect(sql(countSql)).rejects.toThrow('The files have changed or moved');
  writeFileSync(path, padded(log(30)));
  expect(await sql(countSql)).toEqual([{ n: 100, most: 30 }]);
});
