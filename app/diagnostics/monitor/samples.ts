// All of this is invented.

import { evidenceOf } from '../../core/evidence/evidence';
import type { Sample } from '../../core/sources/sample';
import { sampleHost } from '../../core/sources/sample';
import type { Harm } from '../../sources/monitor/example';
import { exampleSiteFacts, exampleUserFacts } from '../../sources/monitor/example';
import monitor from '../../sources/monitor/source';
import type { Visit } from '../../sources/monitor/visit';
import { exampleMachine, exampleSite } from '../../sources/site/example';

const wednesdayMs = Date.UTC(2026, 2, 4);

const badWeek = ({ atMs, gateway, clientVersion }: Visit): Harm => ({
  ...(atMs > wednesdayMs && { slowMs: { 'group-policy': 9000 } }),
  ...(gateway === '192.0.2.11' && { failureChance: 0.15, roundTripMs: 140 }),
  ...(clientVersion === '25.8.10.36' && { dropChance: 0.3 }),
});

const changes = [
  { at: '2026-03-03T19:40:00.000Z', user: 'SAMPLE\\admin1', text: "Update master image of catalog 'Server 2022 A'" },
];

const account = 'SAMPLE\\user07';
const badProfile = ({ user, atMs }: Visit): Harm | false =>
  user === account && {
    slowMs: { profile: 42_000 },
    ...(atMs < wednesdayMs && { failureChance: 0.3, dropChance: 0.4 }),
  };

export default [
  {
    id: 'monitor-user',
    title: 'One user’s slow logons',
    description: 'A week of their sessions, beside their delivery group’s.',
    rank: 27,
    gather: () => [sampleHost('sample-ddc01', monitor, exampleUserFacts(account, { harm: badProfile }))],
  },
  {
    id: 'monitor-week',
    title: 'A bad week',
    description: 'Slow since Wednesday, a failing gateway, and a client version that disconnects.',
    rank: 28,
    gather() {
      const host = sampleHost('sample-ddc01', monitor, exampleSiteFacts({ harm: badWeek }));
      return [
        {
          ...host,
          evidence: [...host.evidence, evidenceOf('site', [exampleSite([exampleMachine('vda001')], { changes })])],
        },
      ];
    },
  },
] satisfies Sample[];
