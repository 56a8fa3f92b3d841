// Evidence that looks healthy at a glance, and is not enough to say so.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exampleCitrixEvents } from '../../app/sources/event-log/citrix-example';
import { exampleEventXml } from '../../app/sources/event-log/example';
import { compareLogs, cpu, logOf } from '../support/counters';
import { fault } from '../support/files';
import { jtlOf } from '../support/load-tests';
import { logon } from '../support/logons';
import { readContent } from '../support/read';

const firstLines = (name, count) => readFileSync(fault(name), 'utf8').split('\n').slice(0, count).join('\n');
const idle = () => ({ [cpu]: 10 });
const latency = (disk) => `LogicalDisk(${disk})\\Avg. Disk sec/Read`;
const vda = (ids) =>
  exampleEventXml(
    exampleCitrixEvents(
      'vda7',
      ids.map((id, i) => ['vda', id, 60 * i]),
    ),
  );
const beforeShell = (events) => events.filter(({ channel }) => !/Shell-Core|LocalSession/.test(channel));

test.each([
  ['a DISM command with no end', firstLines('dism-all-clear.log', 6), 'incomplete', /does not show how that ended/],
  [
    'an installation with no end',
    ['TI: --- Initializing', 'Exec: Processing started.  Client: WindowsUpdateAgent']
      .map((text) => `2026-03-04 09:12:01, Info                  CBS    ${text}`)
      .join('\n'),
    'incomplete',
    /does not show how that ended/,
  ],
  [
    'a logon that stops before the shell',
    exampleEventXml([
      ...logon(),
      ...beforeShell(logon({ atS: 600, userNumber: 2 })),
      ...logon({ atS: 1200, userNumber: 3 }),
    ]),
    'incomplete',
    /Unfinished logons/,
  ],
  ['a VDA that registered again once', vda([1028, 1012, 1017, 1012]), 'clear', /registered at/],
  ['a VDA that keeps doing so', vda([1012, 1017, 1012, 1017, 1012, 1017, 1012]), 'problems', /again 3 times/],
  ['two samples', logOf('vda', idle, 2), 'incomplete', /cannot be judged from 2 samples/],
  ['a CPU of -1', logOf('vda', () => ({ [cpu]: -1, [latency('C:')]: 0.001 }), 60), 'incomplete', /CPU was not checked/],
  [
    'a hole of five hours',
    logOf('vda', idle, 360).split('\n').toSpliced(31, 300).join('\n'),
    'incomplete',
    /no samples for 5/,
  ],
  [
    'one disk with no values',
    logOf('vda', () => ({ ...idle(), [latency('C:')]: 0.001, [latency('D:')]: 7 }), 60).replaceAll(
      /"7(\.0*)?"/g,
      '" "',
    ),
    'incomplete',
    /Disk latency was not checked in full/,
  ],
  [
    'one slow step among quick ones',
    jtlOf(20, () => ({ Logon: 200, List: 300, Launch: 60_000 })),
    'problems',
    /^Launch usually takes 60 s/,
  ],
  [
    'a hiccup in a ramp',
    jtlOf(20, (load) => ({ List: load === 9 ? 40_000 : 300 })),
    'clear',
    /apart from a brief spike at 9/,
  ],
  ['an ICA file that is cut', '[ApplicationServers]\nA=\n[A]\nAddress=a\nLaunchRefer', 'incomplete', /only in part/],
  [
    'a container that could not be attached again',
    [
      '[INFO] LoadProfile: ana',
      '[INFO] loadProfile time: 2000 milliseconds',
      '[INFO] Username: ana',
      '[ERROR:00000035] Failed to re-attach volume',
    ]
      .map((text) => `[09:00:00.000][tid:1.2]${text}`)
      .join('\n'),
    'problems',
    /container of ana was lost/,
  ],
])('%s', async (_, content, verdict, headline) => {
  expect(await readContent(content, { keepTables: false })).toMatchObject({
    verdict,
    headline: expect.stringMatching(headline),
  });
});

test('a candidate that saturates is not said to lose no capacity', async () => {
  const hot = (utcMs) => ({ [cpu]: (utcMs / 60_000) % 120 < 60 ? 99 : 20 });
  const { headline, findingsOf } = await compareLogs([logOf('a', () => ({ [cpu]: 22 }))], [logOf('b', hot)]);
  expect(findingsOf('cost-verdict')).toMatchObject([{ outcome: 'unknown' }]);
  expect(headline).toMatch(/^No clear verdict/);
});
