// An invented site's week, for samples, simulations and benchmarks. Users and machines differ among themselves, as real ones do.

import { dayMs, hourMs, isWeekend } from '../../core/evidence/period';
import { seededRandom } from '../../core/statistics/random';
import { clockIn } from '../../formats/text/dates';
import type { MonitorFacts } from './facts';
import { logonInQuestion } from './read-user';
import { summarise } from './summary';
import { kept, usualOf } from './usual';
import type { Machine, Phase, Visit } from './visit';
import { blankVisit } from './visit';

/** What a planted fault does to a visit. */
export interface Harm {
  slowMs?: Partial<Record<Phase, number>>;
  failureChance?: number;
  dropChance?: number;
  roundTripMs?: number;
}

export interface ExampleWeek {
  seed?: number;
  userCount?: number;
  machineCount?: number;
  dayCount?: number;
  untilMs?: number;
  harm?(visit: Visit): Harm | false;
}

const exampleUntilMs = Date.UTC(2026, 2, 7);

export function exampleVisits(week: ExampleWeek = {}): Visit[] {
  const {
    seed = 1,
    userCount = 200,
    machineCount = 24,
    dayCount = 7,
    untilMs = exampleUntilMs,
    harm = () => false,
  } = week;
  const { uniform, normal } = seededRandom(seed);
  const spread = (size: number): number => Math.exp(size * normal());
  const oneOf = <Item>(items: Item[]): Item => items[Math.floor(uniform() * items.length)] as Item;
  const machines = Array.from({ length: machineCount }, (_, i) => {
    const group = i % 3 === 0 ? 'Finance' : 'Office';
    const machine: Machine = {
      ...{ name: `vda${String(i + 1).padStart(3, '0')}.example.com`, hypervisor: `esx${(i >> 2) + 1}.example.com` },
      ...{ group, groupId: group, catalog: i < machineCount / 2 ? 'Server 2022 A' : 'Server 2022 B' },
      ...{ version: i % 5 === 0 ? '2507.0.100.428' : '2402.0.100.629', restartedAtMs: null },
    };
    return { machine, pace: spread(0.08) };
  });
  const pools = ['Finance', 'Office', 'Office'].map((name) => machines.filter(({ machine }) => machine.group === name));

  function visitsOf(number: number): Visit[] {
    const own = {
      user: `SAMPLE\\user${String(number).padStart(2, '0')}`,
      client: `PC-${1000 + number}`,
      clientAddress: `10.1.${number >> 8}.${number & 255}`,
      clientVersion: oneOf(['24.2.3001.9', '24.2.3001.9', '25.3.2.196', '25.3.2.196', '25.8.10.36']),
      gateway: oneOf(['', '', '192.0.2.10', '192.0.2.11']),
    };
    // A few users have a huge profile, and a few a line that keeps failing.
    const [pace, lineMs, hasBadLine] = [spread(0.2) * (uniform() < 0.02 ? 3 : 1), 35 * spread(0.5), uniform() < 0.02];
    const pool = oneOf(pools);
    return Array.from({ length: 2 * dayCount }, (_, turn) => untilMs - dayMs * (dayCount - (turn >> 1))).flatMap(
      (midnightMs, turn) => {
        if (uniform() > (isWeekend(midnightMs) ? 0.08 : 0.75)) return [];
        const { machine, pace: machinePace } = oneOf(pool);
        const atMs = Math.round(midnightMs + hourMs * (7 + 5 * (turn % 2) + 3 * uniform()));
        const session = `00000000-0000-4000-8000-${String(1000 * number + turn).padStart(12, '0')}`;
        const visit = {
          ...blankVisit('logon', atMs),
          ...own,
          machine,
          session,
          storefront: oneOf(['store1.example.com', 'store2.example.com']),
        };
        const { slowMs = {}, failureChance = 0, dropChance = 0, roundTripMs = 0 } = harm(visit) || {};
        if (uniform() < failureChance + (hasBadLine ? 0.15 : 0.002))
          return [{ ...visit, kind: 'failure', reason: 'ConnectionTimeout' }];
        const factor = pace * machinePace * spread(0.15);
        const took = (phase: Phase, usualMs: number): number =>
          Math.round((usualMs * factor + (slowMs[phase] ?? 0)) * spread(0.1));
        const parts = {
          ...{ brokering: took('brokering', 150), hdx: took('hdx', 1200), authentication: took('authentication', 300) },
          ...{ 'group-policy': took('group-policy', 3200), 'logon-scripts': took('logon-scripts', 600) },
          ...{ profile: took('profile', 2400), interactive: took('interactive', 4500) },
        };
        const total = Object.values(parts).reduce((a, b) => a + b);
        const endMs = atMs + 2 * hourMs;
        const logon: Visit = {
          ...visit,
          endMs,
          end: 'logoff',
          phases: { total, 'vm-start': null, ...parts },
          roundTripMs: Math.round((lineMs + roundTripMs) * spread(0.2)),
        };
        if (uniform() > dropChance + (hasBadLine ? 0.5 : 0.01)) return [logon];
        return [
          { ...logon, endMs: atMs + hourMs, end: 'drop' },
          { ...visit, kind: 'reconnect', atMs: atMs + hourMs + 40_000, endMs, end: 'logoff' },
        ];
      },
    ) as Visit[];
  }
  return Array.from({ length: userCount }, (_, i) => visitsOf(i + 1))
    .flat()
    .sort((a, b) => a.atMs - b.atMs);
}

const period = { fromMs: exampleUntilMs - 7 * dayMs, untilMs: exampleUntilMs, timeZone: 'UTC', site: null, user: null };

export const exampleSiteFacts = (week?: ExampleWeek): MonitorFacts => ({
  ...period,
  site: summarise(exampleVisits(week), [], clockIn('UTC')),
});

export function exampleUserFacts(account: string, week?: ExampleWeek): MonitorFacts {
  const all = exampleVisits(week);
  const [own, others] = [all.filter(({ user }) => user === account), all.filter(({ user }) => user !== account)];
  const { atMs = 0, machine } = logonInQuestion(own) ?? {};
  const inGroup = others.filter((one) => one.machine !== machine && one.machine?.group === machine?.group);
  const peers = {
    ...{ atMs, group: machine?.group ?? null },
    usual: usualOf(inGroup.filter((one) => one.atMs < atMs - 12 * hourMs)),
    atTheTime: usualOf(inGroup.filter((one) => Math.abs(one.atMs - atMs) < 2 * hourMs)),
    onMachine: usualOf(others.filter((one) => one.machine === machine && Math.abs(one.atMs - atMs) < dayMs)),
  };
  const roundTrips = own.flatMap(({ atMs: startMs, roundTripMs: ms }) =>
    ms === null
      ? []
      : Array.from({ length: 24 }, (_, i): [number, number] => [startMs + 300_000 * i, ms + ((7 * i) % 11)]),
  );
  return {
    ...period,
    user: { asked: account, matches: [{ account, fullName: null }], visits: own.map(kept), roundTrips, peers },
  };
}
