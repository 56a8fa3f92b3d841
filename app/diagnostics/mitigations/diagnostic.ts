import { groupBy } from '../../core/collections';
import { defineDiagnostic, type Judgement } from '../../core/judging/diagnostic';
import { byUrgency } from '../../core/report/finding';
import { count, counted, listed, say, term } from '../../core/report/phrase';
import { exactReading, type ReadingDraft } from '../../core/report/reading';
import mitigations, { type WindowsMitigationFacts } from '../../sources/mitigations/source';
import speculationControl from '../../sources/speculation-control/source';
import { familyOf } from './families';
import { contrastFinding, familyFindingId, familyFindings, restartFinding, stateId } from './findings';
import { type HostState, stateFromProbe, stateFromSettings } from './host-state';
import { overrideTable, settingText } from './override';
import { remedies } from './remedies';

function stateReadings({ effective, configured, speedups }: HostState): ReadingDraft[] {
  const reading = (id: string, label: string, name: string, value: string): ReadingDraft =>
    exactReading({ id, label: term(label), name: [term(name)] }, term(value));
  const speedup = (label: string, name: string, on: boolean | undefined): ReadingDraft =>
    reading('mitigation.speedup', label, name, on === undefined ? 'unknown' : on ? 'on' : 'off');
  return [
    ...Object.entries(effective).map(([label, { state }]) => reading(stateId, label, familyOf(label).name, state)),
    speedup('pcid', 'PCID', speedups?.pcid),
    speedup('retpoline', 'Retpoline', speedups?.retpoline),
    ...Object.entries(configured).map(([label, state = 'default']) =>
      reading('mitigation.configured', label, `${familyOf(label).name}, as configured`, state),
    ),
  ];
}

function judgeState(state: HostState): Judgement {
  return { readings: stateReadings(state), findings: familyFindings(state) };
}

function judgeWindows(facts: WindowsMitigationFacts): Judgement {
  const state = stateFromProbe(facts);
  const { readings, findings } = judgeState(state);
  const override = exactReading(
    { id: 'mitigation.override', name: ['FeatureSettingsOverride'] },
    term(settingText(facts.override)),
  );
  return {
    readings: [...readings, override],
    findings: [...findings, restartFinding(state)],
    views: [overrideTable(facts)],
  };
}

export default defineDiagnostic({
  id: 'mitigations',
  title: 'CPU mitigations',
  needs: [mitigations, speculationControl],
  thresholds: {},
  remedies,

  judge(factsOf) {
    const probed = factsOf(mitigations).at(-1);
    if (probed) return probed.platform === 'windows' ? judgeWindows(probed) : judgeState(stateFromProbe(probed));
    return judgeState(stateFromSettings(factsOf(speculationControl).at(-1) ?? { flags: {}, statuses: {} }));
  },

  compare: contrastFinding,

  summarise(findings, _, askedCount) {
    const states = findings.filter(({ id }) => id === familyFindingId);
    const hosts = (some: typeof findings): number => new Set(some.map(({ origin }) => origin)).size;
    const share = (some: typeof findings) =>
      askedCount === 1 ? ['this host'] : say`${count(hosts(some))} of ${counted(askedCount, 'host')}`;

    const open = states.filter(({ outcome }) => outcome === 'problem').sort(byUrgency);
    if (open.length > 0) {
      const names = [...groupBy(open, ({ subject }) => subject?.value).values()].map((some) =>
        hosts(some) === hosts(open) ? some[0].check : say`${some[0].check} (on ${count(hosts(some))})`,
      );
      return say`Not mitigated on ${share(open)}: ${listed(names)}.`;
    }
    const waiting = findings.filter(({ outcome }) => outcome === 'problem');
    if (waiting.length > 0) return say`A mitigation setting is waiting for a restart on ${share(waiting)}.`;
    const unknown = states.filter(({ outcome }) => outcome === 'unknown');
    if (unknown.length === states.length) return say`Mitigations are configured, not measured, on ${share(unknown)}.`;
    return unknown.length > 0
      ? say`No measured mitigation is missing, but ${counted(unknown.length, 'check')} could not be made on ${share(unknown)}.`
      : say`Every CPU vulnerability is mitigated or absent on ${share(states)}.`;
  },
});
