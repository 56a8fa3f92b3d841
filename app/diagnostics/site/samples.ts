// All of this is invented.

import type { HostEvidence } from '../../core/evidence/evidence';
import type { KnownProblem } from '../../core/judging/review';
import { gistOf } from '../../core/judging/review';
import type { ReadSample, Sample } from '../../core/sources/sample';
import { sampleHost } from '../../core/sources/sample';
import { exampleCertificates } from '../../sources/certificates/example';
import certificates from '../../sources/certificates/source';
import { exampleCitrixLog } from '../../sources/event-log/citrix-example';
import { exampleFarm } from '../../sources/pvs-targets/example';
import pvsTargets from '../../sources/pvs-targets/source';
import { exampleMachine, exampleSession, exampleSite, lostContact, switchedOff } from '../../sources/site/example';
import type { Machine, Site } from '../../sources/site/facts';
import site from '../../sources/site/source';
import { exampleVda } from '../../sources/vda/example';
import type { VdaFacts } from '../../sources/vda/source';
import vda from '../../sources/vda/source';

const groupOf = (
  group: string,
  prefix: string,
  size: number,
  changesOf: (number: number) => Partial<Machine> | undefined,
): Machine[] =>
  Array.from({ length: size }, (_, i) =>
    exampleMachine(`${prefix}${String(i + 1).padStart(3, '0')}`, { group, ...changesOf(i + 1) }),
  );

const inOffice: Record<number, Partial<Machine>> = {
  7: lostContact,
  12: { ...switchedOff, fault: 'FailedToStart' },
  19: { inMaintenance: true, maintenanceReason: 'Administrator' },
  23: { loadIndex: 9400, sessionCount: 19 },
};

export function sampleSite(): Site {
  const machines = [
    ...groupOf('Office', 'vda', 80, (number) => inOffice[number] ?? (number > 50 ? switchedOff : {})),
    ...groupOf('Finance', 'fin', 3, () => ({ ...lostContact, deregistrationReason: 'AgentNotContactable' })),
    ...groupOf('Desktops', 'vdi', 220, (number) => ({
      sessionSupport: 'SingleSession',
      loadIndex: null,
      sessionCount: Number(number <= 90),
      ...(number > 120 && switchedOff),
    })),
  ];
  const sessions = Array.from({ length: 280 }, (_, i) => exampleSession(`user${i + 1}`, { isHidden: i === 41 }));
  const changes = [
    {
      at: '2026-02-27T16:10:00.000Z',
      user: 'EXAMPLE\\admin1',
      text: "Turn On Maintenance Mode On Machine 'EXAMPLE\\VDA019'",
    },
  ];
  return exampleSite(machines, { sessions, changes });
}

const known = (id: string, subject: string, title: string): KnownProblem => ({
  id,
  origin: 'sample-ddc01',
  subject,
  severity: 'warning',
  title,
  gist: gistOf([title]),
});

/** What the morning check finds on the hosts that the site leads it to. */
async function morning(read: ReadSample): Promise<HostEvidence[]> {
  async function failing(name: string, facts: VdaFacts): Promise<HostEvidence> {
    const logs = await read(
      exampleCitrixLog(
        name,
        [1028, 1010, 1002, 1017, 1022].map((id, i) => ['vda', id, 8 * i]),
      ),
    );
    const probed = sampleHost(`${name}.example.com`, vda, facts);
    return { ...probed, evidence: [...probed.evidence, ...logs.flatMap(({ evidence }) => evidence)] };
  }
  return [
    sampleHost('sample-ddc01', site, sampleSite()),
    await failing('fin001', exampleVda({}, { aheadMs: 420_000 })),
    await failing('vda007', exampleVda({ trust: 'broken' })),
    sampleHost('sample-pvs01', pvsTargets, exampleFarm({ version: 6 }, 1)),
    sampleHost('sample-gateway', certificates, exampleCertificates('gateway.example.com', 21)),
    sampleHost('sample-store', certificates, exampleCertificates('store.example.com', 240)),
  ];
}

export default [
  {
    id: 'morning',
    title: 'A site in the morning',
    description: 'Since yesterday, one of three delivery groups cannot accept sessions.',
    rank: 26,
    review: {
      site: 'sample-ddc01',
      known: [
        known('machine-unregistered', 'vda007.example.com', 'vda007.example.com is unregistered (ContactLost)'),
        known('machine-load', 'vda023.example.com', 'vda023.example.com has a load index of '),
        known(
          'certificate-expiry',
          'gateway.example.com:443',
          'The certificate of gateway.example.com:443 ends in  days, on ',
        ),
      ],
      accepted: [
        {
          ...known('machine-fault', 'vda012.example.com', 'vda012.example.com has the fault FailedToStart'),
          reason: 'It is being rebuilt',
          until: '2026-03-16',
        },
      ],
    },
    gather: morning,
  },
  { id: 'site', title: 'A site with a hidden session', gather: () => [sampleHost('sample-ddc01', site, sampleSite())] },
] satisfies Sample[];
