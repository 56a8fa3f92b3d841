import { note } from '../../core/judging/basis';
import { defineDiagnostic, type Judgement } from '../../core/judging/diagnostic';
import { byUrgency, type FindingDraft } from '../../core/report/finding';
import { count, counted, percent, say } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import { median } from '../../core/statistics/summary';
import { counterFor } from '../../digests/counter-series';
import counterLog from '../../sources/counter-log/source';
import { explainCost } from './explanation';
import { lightenLoad, resize, type Settings, thresholds, trustHypervisor } from './settings';
import { capacityAt, fitCost, loadCurve, unsaturated } from './sizing';
import { type HostLog, logsOf, samplesIn } from './study';
import { usersChart } from './views';
import { extrapolation } from './wording';

const finding = { id: 'users-per-host', check: ['Users per host'] };
const readingId = 'host.users-that-fit';

function unsized(hasCounters: boolean): FindingDraft {
  const words = { ...finding, title: ['How many users fit cannot be worked out from this log'] };
  if (!hasCounters)
    return {
      ...words,
      outcome: 'not-applicable',
      brief: ['No users logged'],
      nextStep: ['It needs the CPU and the number of users, such as Terminal Services\\Active Sessions.'],
    };
  return {
    ...words,
    outcome: 'unknown',
    isAside: true,
    brief: ['Not sized'],
    reason: ['It is too short, has no users, is saturated throughout, or its CPU does not rise with its users.'],
    nextStep: ['Log a whole working day.'],
  };
}

function sizeHost(logs: HostLog[], settings: Settings): Judgement {
  if (!logs.some(({ facts }) => counterFor(facts, 'cpu'))) return { readings: [], findings: [] };
  const hasCounters = logs.some(({ facts }) => counterFor(facts, 'cpu') && counterFor(facts, 'users'));
  const samples = hasCounters ? samplesIn(logs, 'cpu', settings) : [];
  const usable = unsaturated(samples);
  const isLongEnough = usable.length * (logs[0]?.facts.stepMs ?? 0) >= 60_000 * settings['least-minutes'];
  const line = isLongEnough ? fitCost(usable) : null;
  if (!line) return { readings: [], findings: [unsized(hasCounters)] };

  const curve = loadCurve(samples);
  const capacity = capacityAt(settings['cpu-ceiling'], line, curve);
  const wanted = settings['total-users'];
  const hosts =
    wanted > 0 && capacity.users > 0
      ? say`, so ${count(wanted)} users need ${counted(Math.ceil(wanted / capacity.users), 'host')}`
      : [];
  const idle =
    line.idlePercent === null
      ? [', with all CPU use attributed to them']
      : say`, on top of ${percent(Math.max(0, line.idlePercent))} with none`;
  return {
    readings: [exactReading({ id: readingId, name: ['Users that fit'] }, count(capacity.users))],
    findings: [
      {
        ...finding,
        ...note,
        brief: [count(capacity.users), ...extrapolation(capacity)],
        title: say`At ${percent(settings['cpu-ceiling'])} CPU a host holds ${counted(capacity.users, 'user')}${extrapolation(capacity)}${hosts}`,
        reason: say`Each user costs ${percent(line.perUserPercent)} of it${idle}. Memory or storage may run out sooner.`,
      },
    ],
    views: [usersChart([{ label: ['Mean CPU'], side: null, points: curve }], settings['cpu-ceiling'])],
  };
}

export default defineDiagnostic({
  id: 'capacity',
  title: 'Capacity',
  needs: [counterLog],
  thresholds,
  remedies: [resize, lightenLoad, trustHypervisor],
  page: true,
  judge: (factsOf, settings) => sizeHost(logsOf([{ origin: '', factsOf }]), settings),
  explain: explainCost,

  summarise(findings, readings) {
    const fits = readings.map(({ value }) => Number(value));
    const typical = readings.toSorted(
      (a, b) => Math.abs(Number(a.value) - median(fits)) - Math.abs(Number(b.value) - median(fits)),
    )[0];
    const lead = findings.find(({ origin }) => origin === typical?.origin) ?? findings.toSorted(byUrgency)[0];
    const range =
      fits.length > 1
        ? say` That is the typical one of ${counted(fits.length, 'log')}, which give ${count(Math.min(...fits))} to ${count(Math.max(...fits))}.`
        : [];
    return say`${lead?.title ?? []}.${range}`;
  },
});
