// How often Monitor's analysis names a planted cause, and how often it blames something in a healthy site.
import { examplesOf } from './generated.mjs';

/** @typedef {import('../../../app/sources/monitor/visit').Visit} Visit */

const wednesdayMs = Date.UTC(2026, 2, 4);
const slow = { slowMs: { profile: 12_000 } };

/** What is planted, by the name that should be found. @type {Record<string, (visit: Visit) => unknown>} */
export const planted = {
  'logon vda007.example.com': ({ machine }) => machine?.name === 'vda007.example.com' && slow,
  'logon esx2.example.com': ({ machine }) => machine?.hypervisor === 'esx2.example.com' && slow,
  'logon Server 2022 B': ({ machine }) => machine?.catalog === 'Server 2022 B' && slow,
  'logon 2507.0.100.428': ({ machine }) => machine?.version === '2507.0.100.428' && slow,
  'logon 08:00': ({ atMs }) => new Date(atMs).getUTCHours() === 8 && slow,
  'failure store2.example.com': ({ storefront }) => storefront === 'store2.example.com' && { failureChance: 0.15 },
  'failure 192.0.2.11': ({ gateway }) => gateway === '192.0.2.11' && { failureChance: 0.15 },
  'drop 25.8.10.36': ({ clientVersion }) => clientVersion === '25.8.10.36' && { dropChance: 0.3 },
  'round-trip 192.0.2.10': ({ gateway }) => gateway === '192.0.2.10' && { roundTripMs: 100 },
  [`logon ${wednesdayMs}`]: ({ atMs }) => atMs > wednesdayMs && slow,
  [`failure ${wednesdayMs}`]: ({ atMs }) => atMs > wednesdayMs && { failureChance: 0.15 },
};

/** @param {import('../../../app/sources/monitor/facts').MonitorFacts} facts */
export const blamedIn = ({ site }) => [
  ...(site?.studies ?? []).flatMap(({ outcome, suspects }) =>
    suspects.filter(({ isBlamed }) => isBlamed).map(({ level }) => `${outcome} ${level}`),
  ),
  ...(site?.changes ?? []).map(({ outcome, dayMs }) => `${outcome} ${dayMs}`),
];

export default async function causes() {
  const { exampleSiteFacts } = await examplesOf('monitor');
  for (const [userCount, machineCount] of [
    [60, 12],
    [200, 24],
  ]) {
    /** @type {(count: number, harm: unknown, expected: string) => string} */
    function share(count, harm, expected) {
      const seeds = Array.from({ length: count }, (_, i) => 7919 * (i + 1));
      const rightCount = seeds.filter(
        (seed) => String(blamedIn(exampleSiteFacts({ seed, userCount, machineCount, harm }))) === expected,
      ).length;
      return `${((100 * rightCount) / count).toFixed(1)}% of ${count}`;
    }
    console.log(
      `\n${userCount} users on ${machineCount} machines\n  Healthy, and nothing blamed: ${share(500, undefined, '')}`,
    );
    for (const [name, harm] of Object.entries(planted))
      console.log(`  ${name}, and nothing else: ${share(50, harm, name)}`);
  }
}
