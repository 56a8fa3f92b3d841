import type { HostEvidence, Side } from '../../core/evidence/evidence';
import { evidenceOf, hostEvidenceOf } from '../../core/evidence/evidence';
import { failure } from '../../core/evidence/failure';
import type { Sample } from '../../core/sources/sample';
import { seededRandom } from '../../core/statistics/random';
import { exampleHost } from '../../sources/host/example';
import { exampleMitigations } from '../../sources/mitigations/example';
import { exampleRegistry } from '../../sources/registry-benchmark/example';
import { exampleSystem } from '../../sources/system-benchmark/example';

/** The registry ratios are those that Trentent Tye measured in 2018. All else is invented. */
function patchCost(): HostEvidence[] {
  const random = seededRandom(2018);
  const hostEffects = [0.97, 1, 1 / 0.97];
  const side = (name: Side, first: number): HostEvidence[] =>
    hostEffects.map((effect, i) => {
      const patched = name === 'candidate';
      const writeMs = { HKCU: 50 * effect * (patched ? 2.22 : 1), HKLM: 62 * effect * (patched ? 3.42 : 1) };
      return hostEvidenceOf({ name: `sample-vda0${first + i}`, side: name, sample: true }, [
        evidenceOf('mitigations', [exampleMitigations(patched ? 'on' : 'off')]),
        evidenceOf('registry-benchmark', exampleRegistry(random, writeMs)),
        evidenceOf('system-benchmark', exampleSystem(random, { cpu: effect ** 0.3, kernel: patched ? 2.8 : 1 })),
        evidenceOf('host', [exampleHost()]),
      ]);
    });
  return [...side('baseline', 1), ...side('candidate', 4)];
}

function fleetCheck(): HostEvidence[] {
  const balanced = { powerPlan: '381b4222-f694-41f0-9685-ff5bb260df2e' };
  const constrained = { languageMode: 'ConstrainedLanguage' };
  const hosts = [
    [exampleMitigations('on'), exampleHost()],
    [exampleMitigations('off', { override: 0x800048 }), exampleHost()],
    [exampleMitigations('on'), exampleHost(balanced)],
    [exampleMitigations('on', { ...constrained, kernel: null }), exampleHost(constrained)],
  ].map(([mitigations, host]) => [evidenceOf('mitigations', [mitigations]), evidenceOf('host', [host])]);
  const silent = ['mitigations', 'host'].map((id) => evidenceOf(id, [], failure('connect-timeout')));
  return [...hosts, silent].map((evidence, i) =>
    hostEvidenceOf({ name: `sample-vda1${i + 1}`, sample: true }, evidence),
  );
}

export default [
  {
    id: 'patch-cost',
    title: 'The cost of a patch',
    description: 'Three hosts without mitigations against three with them.',
    rank: 50,
    gather: patchCost,
  },
  {
    id: 'fleet-check',
    title: 'A fleet’s mitigations',
    description: 'Five hosts: one is waiting for a restart, one is locked down, one is off.',
    rank: 150,
    gather: fleetCheck,
  },
] satisfies Sample[];
