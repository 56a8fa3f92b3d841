import { isProblem, worstTitle } from '../../core/judging/check';
import type { Judgement } from '../../core/judging/diagnostic';
import { defineDiagnostic, together } from '../../core/judging/diagnostic';
import { count, counted, say } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import type { PvsFarm } from '../../sources/pvs-targets/source';
import pvsTargets from '../../sources/pvs-targets/source';
import { remedies } from './remedies';
import { cacheFindings, oldVersionNotes, retryFindings, targetsOf, targetTable } from './targets';
import { replicationFindings } from './versions';

function judgeFarm(farm: PvsFarm, mostRetries: number): Judgement {
  const targets = targetsOf(farm);
  return {
    readings: [exactReading({ id: 'pvs.targets', name: ['Running targets'] }, count(targets.length))],
    findings: [
      ...retryFindings(targets, farm, mostRetries),
      ...cacheFindings(targets),
      ...replicationFindings(farm),
      ...oldVersionNotes(targets),
    ],
    views: [targetTable(targets)],
  };
}

export default defineDiagnostic({
  id: 'pvs-targets',
  title: 'PVS targets',
  needs: [pvsTargets],
  thresholds: { 'pvs-retries': { default: 100, description: 'The retries that a PVS target may have' } },
  remedies: Object.values(remedies),
  page: true,
  judge: (factsOf, limits) => together(factsOf(pvsTargets).map((farm) => judgeFarm(farm, limits['pvs-retries']))),
  summarise(findings) {
    const restCount = findings.filter(isProblem).length - 1;
    return restCount > 0
      ? say`${worstTitle(findings)} The farm has ${counted(restCount, 'more problem')}.`
      : worstTitle(findings);
  },
});
