import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exampleCounterLog, examplePaths, workingDay } from '../../app/sources/counter-log/example';
import { exampleLogon, exampleSpoolerCrashes } from '../../app/sources/event-log/example';
import { evtxOf } from '../../scripts/dev/events/write-evtx.mjs';
import { busyHost } from '../../scripts/dev/traces/busy-host.mjs';
import { writePml } from '../../scripts/dev/traces/write-pml.mjs';
import { jumpbench } from '../support/cli';
import { corpus, hasCorpus, scratchFolder } from '../support/files';

/** Runs a command on one thread with whole files, and on several with parts so small that every boundary is crossed. */
async function sameOnAnyThreads(args, partKb) {
  const [alone, ...shared] = await Promise.all(
    ['1', '2', '3'].map(async (threads) => {
      const env = { JUMPBENCH_THREADS: threads, ...(threads !== '1' && { JUMPBENCH_PART_KB: String(partKb) }) };
      // Node says so when it starts a thread, which proves that these runs have some.
      const { code, json, stderr } = await jumpbench([...args, '--json'], { env: { ...env, NODE_DEBUG: 'worker' } });
      expect(stderr.includes('tinypool'), args[0]).toBe(threads !== '1');
      return { code, json };
    }),
  );
  for (const one of shared) expect(one).toEqual(alone);
  return alone.json;
}

const allRows = (table) => [
  '--sql',
  `SELECT count(*) AS n, md5(string_agg(t::VARCHAR, '' ORDER BY seq)) AS sum FROM ${table} t`,
];

test('a PML in two parts, with a damaged event, reads the same', async () => {
  const folder = scratchFolder();
  writePml(folder.at('trace.pml'), busyHost(0, 3000), { lateExtras: true });
  writePml(folder.at('trace-1.pml'), busyHost(3000, 2000));
  const bytes = readFileSync(folder.at('trace.pml'));
  const secondEvent = bytes.readUInt32LE(Number(bytes.readBigUInt64LE(0x248)) + 5);
  const path = folder.write('trace.pml', bytes.fill(0, secondEvent + 8, secondEvent + 12));

  const { warnings } = await sameOnAnyThreads(['analyze', path], 16);
  expect(warnings.map(({ message }) => message)).toContain('Skipped 1 damaged event.');
  expect(JSON.stringify(await sameOnAnyThreads(['query', path, ...allRows('trace_events')], 16))).toContain('4999');
});

test.skipIf(!hasCorpus)('a real PML reads the same', async () => {
  const path = scratchFolder().write('real.pml', gunzipSync(readFileSync(`${corpus}/procmon/win7-x86-mixed.pml.gz`)));
  expect(JSON.stringify(await sameOnAnyThreads(['query', path, ...allRows('trace_events')], 200))).toContain('32930');
});

test('event logs with a blank block, a cut end and a bad file among them read the same', async () => {
  const logons = (computer) =>
    Array.from({ length: 60 }, (_, i) =>
      exampleLogon({
        ...{ startUtcMs: 1.77e12 + 120_000 * i, computer, userNumber: i, session: i },
        ...{ profileMs: 900 + i, extensionsMs: { Registry: 700 }, shellMs: 3000 },
      }),
    ).flat();
  const folder = scratchFolder();
  folder.write('a.evtx', evtxOf([...logons('vda1'), ...exampleSpoolerCrashes('vda1', 1.7701e12)]));
  folder.write('b.evtx', evtxOf(logons('vda2')).fill(9, 38, 39));
  folder.write(
    'c.evtx',
    evtxOf(logons('vda3'))
      .fill(0, 4096 + 65_536, 4096 + 2 * 65_536)
      .subarray(0, -100),
  );

  const { errors, warnings, headline } = await sameOnAnyThreads(['analyze', folder.path], 64);
  expect(errors).toMatchObject([{ message: expect.stringContaining('only format 3') }]);
  expect(JSON.stringify(warnings)).toMatch(/1 damaged block.*cut off/);
  expect(headline).toContain('could be read only in part (c.evtx)');
  await sameOnAnyThreads(['query', folder.path, ...allRows('log_events')], 64);
});

test('counter logs, one of them empty and one saved by a spreadsheet, read the same', async () => {
  const folder = scratchFolder();
  const logOf = (n) =>
    exampleCounterLog(`vda${n}`, {
      minutes: 600,
      valuesAt: (utcMs) => ({
        [examplePaths.cpu]: 8 * n * workingDay(utcMs),
        [examplePaths.users]: 40 * workingDay(utcMs),
      }),
    });
  for (const n of [1, 2, 3, 4, 8, 9, 10, 11, 12]) folder.write(`${n}.csv`, logOf(n));
  folder.write('5.csv', `${logOf(5).split('\n')[0]}\n`);
  folder.write('6.csv', logOf(6).replaceAll('"', ''));

  // A copy under another name counts once.
  folder.write('7.csv', logOf(1));

  const { errors, readings } = await sameOnAnyThreads(['analyze', folder.path], Math.ceil(logOf(1).length / 1024) + 3);
  expect(errors).toMatchObject([{ source: '5.csv' }]);
  expect(new Set(readings.map(({ source }) => source)).size).toBe(10);
});

test('disks that differ across the boundary of two parts verify the same', async () => {
  const [folder, bytes] = [scratchFolder(), randomBytes(4 * 1024 ** 2).fill(1, 0, 2 * 1024 ** 2)];
  const paths = [folder.write('a.raw', bytes), folder.write('b.raw', bytes.fill(2, 1024 ** 2 - 600, 1024 ** 2 + 600))];
  const { ranges } = await sameOnAnyThreads(['verify-disk', ...paths], 64);
  expect(ranges).toEqual([{ offset: 1024 ** 2 - 600, length: 1200, partition: null }]);
});
