import type { HostEvidence } from '../../core/evidence/evidence';
import { evidenceOf, hostEvidenceOf } from '../../core/evidence/evidence';
import type { Cases } from '../../core/judging/diagnostic';
import type { Harm } from '../../sources/monitor/example';
import { exampleSiteFacts } from '../../sources/monitor/example';

function siteWith(harm: Harm): HostEvidence[] {
  const facts = exampleSiteFacts({ userCount: 40, machineCount: 9, harm: () => harm });
  return [hostEvidenceOf({ name: 'ddc01' }, [evidenceOf('monitor', [facts])])];
}

export default {
  problem: siteWith({ slowMs: { profile: 30_000 } }),
  healthy: siteWith({}),
  nearMiss: siteWith({ slowMs: { profile: 5000 } }),
} satisfies Cases;
