import type { HostEvidence } from '../../core/evidence/evidence';
import { evidenceOf, hostEvidenceOf } from '../../core/evidence/evidence';
import type { Cases } from '../../core/judging/diagnostic';
import { exampleCertificates } from '../../sources/certificates/example';

const serving = (daysLeft: number): HostEvidence[] => [
  hostEvidenceOf({ name: 'https://store.example.com' }, [
    evidenceOf('certificates', [exampleCertificates('store.example.com', daysLeft)]),
  ]),
];

const sessionHostWith = (servers: string[]): HostEvidence[] => {
  const sessionHost = { name: 'VDA001', mode: 'Per User', servers, graceDays: 0, hasLoggedEnd: false };
  return [
    hostEvidenceOf({ name: 'vda001' }, [evidenceOf('rds-licensing', [{ now: '2026-03-02T07:00:00Z', sessionHost }])]),
  ];
};

export default {
  problem: serving(20),
  healthy: serving(200),
  nearMiss: serving(45),
  others: [{ problem: sessionHostWith([]), healthy: sessionHostWith(['rds01.example.com']) }],
} satisfies Cases;
