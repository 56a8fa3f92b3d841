import type { Difference } from '../../core/comparison/difference';
import { note, ok, oneReading } from '../../core/judging/basis';
import type { Conclusion, FindingDraft } from '../../core/report/finding';
import { listed, say, term } from '../../core/report/phrase';
import type { Assessment } from './assessment';
import { familyOf } from './families';
import type { HostState } from './host-state';
import { remedyFor, restart } from './remedies';

export const stateId = 'mitigation.state';
export const familyFindingId = 'cpu-vulnerability';

function familyVerdict(label: string, assessment: Assessment, { configured, measured }: HostState): Conclusion {
  const { name, cves, critical } = familyOf(label);
  const named = say`${term(name)}${[cves.length > 0 ? ` (${cves.map((cve) => `CVE-${cve}`).join(', ')})` : '']}`;
  const { reason } = assessment;
  switch (assessment.state) {
    case 'mitigated':
      return { ...ok(oneReading), brief: ['Mitigated'], title: say`${named} is mitigated`, reason };
    case 'not-affected':
      return { ...ok(oneReading), brief: ['Not affected'], title: say`${named} does not affect this CPU`, reason };
    case 'vulnerable': {
      const { call, title } = remedyFor(label, assessment.lacks);
      const severity = critical ? 'critical' : 'warning';
      return {
        outcome: 'problem',
        severity,
        brief: ['Vulnerable'],
        title: say`${named} is not mitigated`,
        reason,
        nextStep: [`${title}.`],
        remedy: call,
      };
    }
    case 'unknown': {
      const setting = measured ? undefined : configured[label];
      const brief = setting ? `Set to ${setting}, not measured` : measured ? 'Not reported' : 'Not measured';
      const title = measured
        ? say`${named} is not reported`
        : say`${named}: configured, not measured (${term(setting ?? 'no known setting')})`;
      return { outcome: 'unknown', brief: [brief], title, reason, nextStep: assessment.nextStep };
    }
  }
}

export function familyFindings(host: HostState): FindingDraft[] {
  return Object.entries(host.effective).map(([label, assessment]) => ({
    id: familyFindingId,
    subject: term(label),
    check: [term(familyOf(label).name)],
    ...familyVerdict(label, assessment, host),
  }));
}

/** The kernel reads the registry only at boot, so an explicit setting that it does not follow is waiting for one. */
export function restartFinding({ effective, configured, measured }: HostState): FindingDraft {
  const finding = { id: 'mitigation-awaits-reboot', check: ['Pending restart'] };
  if (!measured) {
    return {
      ...finding,
      outcome: 'unknown',
      brief: ['Not measured'],
      title: ['It is not known whether a setting is waiting for a restart'],
      reason: ['That needs the kernel’s state, which could not be read.'],
      nextStep: ['Compare the time of the last change to FeatureSettingsOverride with the host’s uptime.'],
    };
  }
  const waiting = Object.entries(effective).flatMap(([label, assessment]) => {
    const turnsOn = configured[label] === 'on' && assessment.state === 'vulnerable' && assessment.lacks === 'setting';
    const turnsOff = configured[label] === 'off' && assessment.state === 'mitigated';
    return turnsOn || turnsOff ? [say`${term(familyOf(label).name)} ${[turnsOn ? 'on' : 'off']}`] : [];
  });
  if (waiting.length === 0)
    return {
      ...finding,
      ...ok(oneReading),
      brief: ['None'],
      title: ['No mitigation setting is waiting for a restart'],
    };
  return {
    ...finding,
    outcome: 'problem',
    severity: 'warning',
    brief: ['Awaits a reboot'],
    title: say`A setting is waiting for a restart, which will turn mitigations for ${listed(waiting)}`,
    reason: [
      'The registry and the running kernel disagree. A scanner that reads only the registry gets this host wrong.',
    ],
    remedy: { id: restart.id, parameters: {} },
  };
}

/** Whether a comparison really sets mitigated hosts against unmitigated ones. */
export function contrastFinding(differences: Difference[]): FindingDraft[] {
  const finding = { id: 'mitigation-contrast', check: ['Mitigations differ'] };
  const states = differences.filter(({ id }) => id === stateId);
  if (states.length === 0) return [];
  const known = states.filter(({ baseline, candidate }) =>
    [baseline, candidate].flat().every((state) => state !== null && state !== 'unknown'),
  );
  const differing = known.filter(({ verdict }) => verdict === 'different');
  const mixed = differing.filter(({ baseline, candidate }) => [baseline, candidate].flat().length > 2);
  const names = (some: Difference[]) => listed(some.map(({ label }) => term(familyOf(label?.value ?? '').name)));

  if (differing.length > mixed.length) {
    const reason =
      mixed.length > 0
        ? { reason: say`Hosts on one side disagree about ${names(mixed)}, which makes the comparison less reliable.` }
        : {};
    return [
      {
        ...finding,
        ...note,
        brief: ['Differ'],
        title: say`The sides differ in their mitigations: ${names(differing)}`,
        ...reason,
      },
    ];
  }
  if (known.length > 0 && differing.length === 0) {
    return [
      {
        ...finding,
        outcome: 'not-applicable',
        brief: ['Same'],
        title: ['The mitigations that could be measured are the same on both sides'],
      },
    ];
  }
  return [
    {
      ...finding,
      outcome: 'unknown',
      brief: ['Not clear'],
      title: ['Whether the sides differ in their mitigations is not clear'],
      reason:
        mixed.length > 0
          ? say`Hosts on one side disagree about ${names(mixed)}.`
          : ['No mitigation was measured on every host.'],
      nextStep: ['Put only hosts with the same measured state on each side.'],
    },
  ];
}
