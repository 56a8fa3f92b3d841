import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sampleSnapshot } from '../../app/engine/samples';
import {
  dnsReply,
  examplePcap,
  handshake,
  ipPacket,
  tcpPacket,
  unansweredTries,
} from '../../app/sources/packets/example';
import { tcpFlags } from '../../app/sources/packets/handshakes';
import { corpus, hasCorpus, scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { read, readContent } from '../support/read';
import { readEvents } from '../support/traces';

const { SYN, ACK, RST } = tcpFlags;
const startUtcMs = Date.UTC(2026, 2, 2, 8);
const [client, server] = [
  ['192.0.2.21', 51_000],
  ['198.51.100.7', 445],
];

const run = (command, ...args) => String(execFileSync(command, args, { stdio: ['ignore', 'pipe', 'ignore'] }));

async function expectSameAsTshark(path) {
  const fields = [
    'frame.time_epoch',
    'frame.len',
    ...['src', 'dst'].flatMap((end) => [`ip.${end}`, `ipv6.${end}`, `tcp.${end}port`, `udp.${end}port`]),
  ];
  const printed = run(
    'tshark',
    '-n',
    '-r',
    path,
    '-T',
    'fields',
    '-E',
    'occurrence=f',
    ...fields.flatMap((field) => ['-e', field]),
  );
  const expected = printed
    .trim()
    .split('\n')
    .map((line) =>
      line
        .replace(/(\.\d{6})\d{3}/, '$1')
        .split('\t')
        .filter(Boolean)
        .join(' '),
    );
  const result = await read([path]);
  const rows = await result.sql(
    `SELECT concat_ws(' ', printf('%d.%06d', epoch_us(time) // 1000000, epoch_us(time) % 1000000), length, src, src_port, dst, dst_port) AS line FROM packets ORDER BY seq`,
  );
  expect([rows.map(({ line }) => line), result.notices]).toEqual([expected, []]);
  return result;
}

describe.skipIf(!lab || !hasCorpus)('corpus', () => {
  test.each(['pxe-microseconds', 'pxe-nanoseconds', 'smb2-kerberos', 'smb3-no-handshake', 'tftp'])(
    '%s equals tshark’s account, and raises nothing',
    async (name) => {
      const { findings } = await expectSameAsTshark(join(corpus, 'packets', `${name}.pcap`));
      expect(findings.filter(({ outcome }) => outcome === 'problem')).toEqual([]);
    },
  );
});

describe.skipIf(!lab)('each kind of link and file, checked by tshark', () => {
  const [client6, server6] = ['2001:db8:0:0:0:0:0:21', '2001:db8:0:0:1:0:0:7'];
  const packets = [
    dnsReply(0, '192.0.2.2', client[0], 'home.sample.test', server6),
    ...unansweredTries(0.25, 9, client6, [server6, 445]),
    ...unansweredTries(1.5, 24, client[0], server),
    ...handshake(2, client, ['192.0.2.2', 389]),
  ];
  const type = (bytes) => (bytes[0] >> 4 === 6 ? [0x86, 0xdd] : [8, 0]);
  const zeros = (count) => new Array(count).fill(0);

  test.each([
    ['Ethernet', 1, undefined, 'pcapng'],
    ['two VLAN tags', 1, (ip) => [...zeros(12), 0x88, 0xa8, 0, 5, 0x81, 0, 0, 7, ...type(ip)], 'nsecpcap'],
    ['raw IP', 101, () => [], 'pcap'],
    ['Linux cooked', 113, (ip) => [0, 4, 0, 1, 0, 6, ...zeros(8), ...type(ip)], 'pcapng'],
    ['Linux cooked, version 2', 276, (ip) => [...type(ip), ...zeros(6), 0, 1, 4, 6, ...zeros(8)], 'pcap'],
  ])('%s', async (_, linkType, header, format) => {
    const folder = scratchFolder();
    const own = folder.write(
      'own',
      examplePcap(packets, startUtcMs, linkType, header && ((ip) => Buffer.from(header(ip)))),
    );
    run('editcap', '-F', format, own, folder.at('converted'));
    const { valuesOf, findings } = await expectSameAsTshark(folder.at('converted'));
    expect(valuesOf('unreachable-server.wait')).toEqual({ '198.51.100.7:445': 24, '[2001:db8::1:0:0:7]:445': 9 });
    expect(findings[1].title).toBe('home.sample.test ([2001:db8::1:0:0:7]:445) never answered, and was tried for 9 s');
  });
});

test('the published case: 45 s of a 52 s profile load in a 60 s logon', async () => {
  const { report } = await sampleSnapshot('dead-home');
  const reading = (id, label) => report.readings.find((one) => one.id === id && one.label?.value === label)?.value;
  expect([
    reading('unreachable-server.wait', '198.51.100.45:445'),
    reading('logon.phase', 'profile'),
    reading('logon.total'),
  ]).toEqual([45, 52_000, 60_000]);
  expect(report.views.find(({ view }) => view.fromZero).view.spans[0]).toMatchObject({
    startMs: 28_900,
    durationMs: 45_000,
  });
});

const tries = unansweredTries(0, 9, client[0], server);
const icmp = (code) =>
  ipPacket(
    9.1,
    '192.0.2.1',
    client[0],
    1,
    Buffer.concat([Buffer.of(3, code, 0, 0, 0, 0, 0, 0), tries[0].bytes.subarray(0, 28)]),
  );
const readPackets = (packets) => readContent(examplePcap(packets, startUtcMs), { keepTables: false });

test.each([
  ['a late answer', [...tries, tcpPacket(9.5, server, client, SYN | ACK)]],
  ['an answer to a later connection', [...tries, ...handshake(21, [client[0], 51_001], server)]],
  [
    'a refusal',
    [0, 0.5, 1].flatMap((atS) => [
      tcpPacket(atS, client, server, SYN),
      tcpPacket(atS + 0.01, server, client, RST | ACK),
    ]),
  ],
  ['a firewall’s refusal', [...tries, icmp(13)]],
  ['a connection that carries on in a one-sided capture', [...tries, tcpPacket(9.1, client, server, ACK, 100)]],
])('%s is no dead server', async (_, packets) => {
  const { findings, valuesOf } = await readPackets(packets);
  expect([findings.map(({ outcome }) => outcome), valuesOf('unreachable-server.wait')]).toEqual([['ok'], {}]);
});

test('one SYN to a file server at the end, logged at several layers, settles nothing', async () => {
  const { verdict, headline } = await readPackets(
    [0, 0.0001, 0.0002].map((atS) => tcpPacket(atS, client, server, SYN)),
  );
  expect([verdict, headline]).toEqual(['incomplete', expect.stringContaining('tried too briefly to judge')]);
});

test.each([
  ['that answered earlier', handshake(-5, [client[0], 50_999], server)],
  ['that answers only 40 minutes later', handshake(2400, [client[0], 51_001], server)],
  ['that answers another client', handshake(4, ['192.0.2.22', 51_000], server)],
  ['that its router cannot find', [icmp(1)]],
])('a silent server %s is one', async (_, more) => {
  const { findings } = await readPackets([...tries, ...more]);
  expect(findings).toMatchObject([{ subject: '198.51.100.7:445', severity: 'critical' }]);
  expect(findings[0].remedy.steps.join()).toMatch(/homeDirectory.*Do not shorten TCP/);
});

test('a cut-off capture gives its frames, and an unknown link is named', async () => {
  const cut = await readContent(examplePcap(tries, startUtcMs).subarray(0, -10));
  expect([cut.valuesOf('unreachable-server.wait'), cut.notices]).toEqual([
    { '198.51.100.7:445': 3 },
    ['The file is cut off. It gave 2 frames; what came after is missing.'],
  ]);
  const wireless = await readContent(examplePcap(tries, startUtcMs, 105));
  expect(wireless.notices).toEqual([expect.stringContaining('3 frames of link type 105')]);
});

test.skipIf(!lab)('altered bytes never crash the reader', async () => {
  const folder = scratchFolder();
  const whole = folder.write(
    'whole',
    examplePcap([...tries, icmp(13), dnsReply(1, '192.0.2.2', client[0], 'a.test', server[0])], startUtcMs),
  );
  run('editcap', whole, folder.at('whole.pcapng'));
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 20 });
  for (const [i, altered] of fc.sample(changes, { numRuns: 40, seed: 4 }).entries()) {
    const bytes = readFileSync(i % 2 ? whole : folder.at('whole.pcapng'));
    for (const [at, value] of altered) bytes[12 + (at % (bytes.length - 12))] = value;
    folder.write(`altered/${i}`, bytes);
  }
  const { errors, findingsOf } = await read([folder.at('altered')], { keepTables: false });
  expect([errors, findingsOf('not-checked')]).toEqual([[], []]);
});

test('in a trace, a failure or a long wait on a share counts, and pipes, mailslots and client drives do not', async () => {
  const call = (path, seconds, result = 'SUCCESS', operation = 'CreateFile') => ({
    ticks: 1e9,
    process: 'svchost.exe',
    pid: 4,
    tid: 8,
    operation,
    path,
    result,
    detail: '',
    durationTicks: 1e7 * seconds,
  });
  const { findings, headline } = await readEvents([
    call('\\\\Old-Home\\users\\user01', 21, 'BAD NETWORK PATH'),
    call('\\\\;LanmanRedirector\\;H:00000000000a1b2c\\old-home\\users\\', 24, 'BAD NETWORK PATH'),
    call('\\\\slow\\share\\a.ini', 4),
    call('\\\\quick\\share\\none.ini', 0.3, 'NAME NOT FOUND'),
    call('\\\\quick\\share', 60, 'SUCCESS', 'NotifyChangeDirectory'),
    call('\\\\quick\\desktop.ini\\', 0.002, 'BAD NETWORK NAME'),
    { ...call('\\\\quick\\share', 60, 'SUCCESS', 'IRP_MJ_DIRECTORY_CONTROL'), detail: 'Type: NotifyChangeDirectory' },
    call('\\\\dc\\PIPE\\lsarpc', 9),
    call('\\\\SAMPLE*\\MAILSLOT\\NET\\NETLOGON', 2, 'BAD NETWORK PATH'),
    call('\\\\tsclient\\C\\a.txt', 3),
  ]);
  expect(findings.filter(({ id }) => /server|share/.test(id)).map(({ id, subject }) => [id, subject])).toEqual([
    ['unreachable-server', 'old-home:445'],
    ['slow-share', 'slow:445'],
  ]);
  expect(headline).toBe('old-home could not be reached, and held calls up for 45 s.');
});
