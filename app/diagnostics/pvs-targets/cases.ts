import type { HostEvidence } from '../../core/evidence/evidence';
import { evidenceOf, hostEvidenceOf } from '../../core/evidence/evidence';
import type { Cases } from '../../core/judging/diagnostic';
import { exampleFarm } from '../../sources/pvs-targets/example';

const farmWith = (...changes: Parameters<typeof exampleFarm>): HostEvidence[] => [
  hostEvidenceOf({ name: 'pvs01' }, [evidenceOf('pvs-targets', [exampleFarm(...changes)])]),
];

export default {
  problem: farmWith({ status: '4200,100' }),
  healthy: farmWith(),
  nearMiss: farmWith({ status: '100', version: 6 }),
} satisfies Cases;
