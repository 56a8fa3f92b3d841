import { worstTitle } from '../../core/judging/check';
import { defineDiagnostic, together } from '../../core/judging/diagnostic';
import { byUrgency } from '../../core/report/finding';
import { bytes, host, path, say } from '../../core/report/phrase';
import type { ReadingDraft } from '../../core/report/reading';
import { exactReading } from '../../core/report/reading';
import type { Vitals } from '../../sources/vitals/source';
import vitals from '../../sources/vitals/source';
import { remedies } from './remedies';
import { stateFindings } from './state';
import { cacheFindings, cacheUse, diskFindings } from './storage';

function readingsOf(facts: Vitals): ReadingDraft[] {
  const [cache, { memory }] = [cacheUse(facts), facts];
  return [
    ...facts.volumes.map(({ name, freeBytes }) =>
      exactReading({ id: 'disk.free', label: path(name), name: say`Free on ${path(name)}` }, bytes(freeBytes)),
    ),
    ...(cache ? [exactReading({ id: 'write-cache.used', name: ['Write cache in use'] }, bytes(cache.usedBytes))] : []),
    ...(memory ? [exactReading({ id: 'memory.free', name: ['Free memory'] }, bytes(memory.freeBytes))] : []),
  ];
}

export default defineDiagnostic({
  id: 'vitals',
  title: 'Vitals',
  needs: [vitals],
  thresholds: {
    'low-disk': {
      default: 15,
      range: [0, 100],
      description: 'The free share of a volume, in percent, under which it is low',
    },
    'memory-in-use': {
      default: 90,
      range: [0, 100],
      description: 'The share of memory in use, in percent, from which it is short',
    },
  },
  remedies: Object.values(remedies),

  judge: (factsOf, thresholds) =>
    together(
      factsOf(vitals).map((facts) => ({
        readings: readingsOf(facts),
        findings: [
          ...cacheFindings(facts),
          ...diskFindings(facts, thresholds['low-disk']),
          ...stateFindings(facts, thresholds['memory-in-use']),
        ],
      })),
    ),

  summarise(findings, _, askedCount) {
    const [worst] = findings.toSorted(byUrgency);
    if (worst?.outcome === 'ok') return ['Disks, memory and services are healthy, and no restart is pending.'];
    return askedCount > 1 && worst?.origin ? say`${host(worst.origin)}: ${worstTitle(findings)}` : worstTitle(findings);
  },
});
