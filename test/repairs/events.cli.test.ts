import { describe, expect, test } from 'vitest';
import { exampleCitrixEvents, publishedOutage } from '../../app/sources/event-log/citrix-example';
import { exampleEventXml } from '../../app/sources/event-log/example';
import { jumpbench } from '../support/cli';
import { scratchFolder } from '../support/files';
import { read } from '../support/read';

function logsOf(scripts, otherFiles = {}) {
  const folder = scratchFolder();
  for (const [computer, script] of Object.entries(scripts))
    folder.write(`${computer}.xml`, exampleEventXml(exampleCitrixEvents(computer, script)));
  for (const [name, text] of Object.entries(otherFiles)) folder.write(name, text);
  return read([folder.path], { timeZone: 'UTC', keepTables: false });
}
const later = (script, seconds) => script.map(([service, id, at]) => [service, id, at + seconds]);
const seconds = ({ readings }, id) => readings.filter((one) => one.id === id).map(({ value }) => value / 1000);

test.each([
  [[1028, 1010, 1017, 1022], 'problem', /logged 1022/],
  [[1028, 1010, 1017, 1012], 'ok', /registered at 2026-03-02 09:00:03/],
  [[1012, 1028, 1003], 'problem', /has logged nothing since/],
  [[1028, 1003, 1028], 'problem', /has logged nothing since/],
  [[1012, 1028], 'unknown', /was starting/],
  [[1012, 1048, 1010], 'unknown', /was registering again/],
  [[1012, 1048, 1010, 1002], 'unknown', /was trying its controllers/],
])('a VDA’s events %j are %s', async (ids, outcome, title) => {
  const { findings } = await logsOf({ vda7: ids.map((id, i) => ['vda', id, i]) });
  expect(findings).toMatchObject([
    { id: 'vda-unregistered', subject: 'vda7', outcome, title: expect.stringMatching(title) },
    { id: 'recurring-error', outcome: 'ok' },
  ]);
});

describe('outages', () => {
  test('users are unserved from the loss to the take-over, and while the VDAs register again', async () => {
    const result = await logsOf({
      ddc1: publishedOutage,
      vda1: [
        ['vda', 1012, 150],
        ['vda', 1012, 700],
      ],
      vda2: [['vda', 1012, 219]],
    });
    expect(result.findingsOf('database-outage')).toMatchObject([{ subject: 'ddc1', severity: 'warning' }]);
    expect([seconds(result, 'outage.unserved'), seconds(result, 'outage.unserved-with-vdas')]).toEqual([
      [95],
      [95 + 100 + 7],
    ]);
  });

  test('a controller whose clock is four minutes out gives the same outage', async () => {
    expect(
      seconds(await logsOf({ ddc1: publishedOutage, ddc2: later(publishedOutage, -240) }), 'outage.unserved'),
    ).toEqual([95, 95]);
  });

  const loss = (from, until) => [
    ['broker', 1201, from],
    ['broker', 1200, until],
  ];

  test('two brief losses are not taken for one, seen by a wrong clock', async () => {
    const result = await logsOf({ ddc1: loss(0, 40), ddc2: loss(720, 770) });
    expect(
      result
        .findingsOf('database-outage')
        .map(({ title }) => /at \S+ ([\d:]+)/.exec(title)[1])
        .sort(),
    ).toEqual(['09:00:00', '09:12:00']);
  });

  test.each([
    ['has a good import during the outage', [-600, 900, 3000], 0],
    ['is silent during the outage', [-600, 3000], 1800],
    ['starts after the loss', [3000], 1800],
    ['ends before the return', [-600], 1800],
  ])('beside a controller with no loss, whose log %s, users are unserved for so long', async (_, syncs, unserved) => {
    const result = await logsOf({ ddc1: loss(0, 1800), ddc2: syncs.map((at) => ['sync', 504, at]) });
    expect(seconds(result, 'outage.unserved')).toEqual([unserved]);
  });

  test('a brief loss between another controller’s imports leaves no one unserved, and each log keeps its name', async () => {
    const result = await logsOf({ ddc1: loss(0, 90), ddc2: [-10, 110].map((at) => ['sync', 504, at]) });
    expect(seconds(result, 'outage.unserved')).toEqual([0]);
    expect([...new Set(result.findings.map(({ source }) => source))].sort()).toEqual(['ddc1.xml', 'ddc2.xml']);
  });

  test('--since counts a new outage, and not one that the snapshot has', async () => {
    const folder = scratchFolder();
    const analyze = (script, ...flags) =>
      jumpbench(['analyze', folder.write('ddc1.xml', exampleEventXml(exampleCitrixEvents('ddc1', script))), ...flags]);
    await analyze(loss(0, 40), '--save', folder.at('first.jbench'));
    const since = ['--fail-on', 'warning', '--since', folder.at('first.jbench')];
    expect((await analyze(loss(0, 40), ...since)).code).toBe(0);
    expect((await analyze([...loss(0, 40), ...loss(9000, 9040)], ...since)).code).toBe(3);
  });

  test('an import ends an outage whose end was not logged', async () => {
    const result = await logsOf({ ddc1: [['broker', 1201, 0], ['sync', 504, 600], ...loss(864_000, 864_030)] });
    expect(seconds(result, 'outage.unserved')).toEqual([30, 600]);
  });

  test('repeated, flapping and unfinished ones are told apart', async () => {
    const blip = [
      ['broker', 1201, 0],
      ['broker', 1200, 20],
    ];
    const flapping = [0, 60, 120].flatMap((at) => later(blip, 5000 + at));
    const result = await logsOf({
      ddc1: [...publishedOutage, ...flapping, ['broker', 1201, 9000], ['sync', 504, 9040]],
    });
    expect(
      result
        .findingsOf('database-outage')
        .map(({ title, severity }) => `${severity} ${title}`)
        .sort(),
    ).toEqual([
      'critical ddc1 lost the database 3 times from 2026-03-02 10:23:20. Users could not start sessions for 60 s',
      'critical ddc1 lost the database at 2026-03-02 11:30:00, and the log ends before its return. Users could not start sessions for at least 40 s',
      'warning ddc1 lost the database at 2026-03-02 09:00:24. Users could not start sessions for 95 s',
    ]);
  });

  test('a site is not ready with failing imports, or a controller that a store does not list', async () => {
    const farm =
      '<configuration><citrix.deliveryservices><farm name="Site"><servers><server name="DDC1.example.com"/></servers></farm></citrix.deliveryservices></configuration>';
    const { findings } = await logsOf(
      { ddc1: [504, 505, 505].map((id, i) => ['sync', id, i]), ddc2: [['sync', 504, 0]] },
      { 'Store/web.config': farm },
    );
    expect(findings.filter(({ outcome }) => outcome === 'problem').map(({ title }) => title)).toEqual(
      expect.arrayContaining([
        'The last 2 imports into Local Host Cache failed',
        'A store lists DDC1.example.com, and not ddc2',
      ]),
    );
  });
});

describe('whose events they are', () => {
  const csv = (...events) =>
    `Level,Date and Time,Source,Event ID,Task Category\r\n${events.map(([id, minute]) => `Warning,3/20/2026 9:${minute}:00 AM,Citrix Desktop Service,${id},None,Text\r\n`).join('')}`;
  const states = (result) =>
    result
      .findingsOf('vda-unregistered')
      .map(({ subject, outcome }) => `${subject} ${outcome}`)
      .sort();
  const [broken, working] = [csv([1017, 30], [1010, 20], [1010, 10]), csv([1012, 40], [1010, 15], [1010, 11])];

  test.each([
    [{ 'vda01.csv': broken, 'vda02.csv': working }],
    [{ 'vda01/Application.csv': broken, 'vda02/Application.csv': working }],
  ])('two hosts’ CSVs, which name no computer, stay apart', async (files) => {
    expect(states(await logsOf({}, files))).toEqual(['vda01 problem', 'vda02 ok']);
  });

  test('two hosts’ events, one after the other in a file, are no clone’s', async () => {
    const events = [
      ...exampleCitrixEvents('vda01', [['vda', 1017, 0]]),
      ...exampleCitrixEvents('vda02', [['vda', 1012, 7200]]),
    ];
    const text = exampleEventXml(events).replace('<EventRecordID>2<', '<EventRecordID>5120<');
    expect(states(await logsOf({}, { 'both.xml': text }))).toEqual(['vda01 problem', 'vda02 ok']);
  });

  test('a CSV and a filtered copy of it are one host, and a warning says so', async () => {
    const result = await logsOf({}, { 'all.csv': broken, 'some.csv': csv([1017, 30], [1010, 10]) });
    expect(states(result)).toEqual(['The computer problem']);
    expect(JSON.stringify(result.warnings)).toContain('were read as one host’s');
  });

  test.each([
    [
      'a clone’s master image is history',
      [
        [0, 60],
        [7200, 7260],
      ],
      ['vda01 ok'],
    ],
    [
      'a host among forwarded events is not',
      [
        [0, 7220],
        [7200, 7260],
      ],
      ['master problem', 'vda01 ok'],
    ],
  ])('%s', async (_, [early, late], expected) => {
    const events = [
      ...exampleCitrixEvents(
        'master',
        early.map((at) => ['vda', 1017, at]),
      ),
      ...exampleCitrixEvents(
        'vda01',
        late.map((at) => ['vda', 1012, at]),
      ),
    ];
    expect(states(await logsOf({}, { 'Application.xml': exampleEventXml(events) }))).toEqual(expected);
  });
});
