import { groupBy } from '../../core/collections';
import { type Basis, ok } from '../../core/judging/basis';
import { defineDiagnostic } from '../../core/judging/diagnostic';
import { byUrgency, type FindingDraft } from '../../core/report/finding';
import { count, counted, durationMs, freeText, listed, percent, say, term, time, user } from '../../core/report/phrase';
import { atLeast, exactReading, type ReadingDraft } from '../../core/report/reading';
import type { Remedy } from '../../core/report/remedy';
import type { Phrase } from '../../core/report/value';
import { headings, type TableView } from '../../core/report/view';
import { median } from '../../core/statistics/summary';
import { type Load, reasons } from '../../sources/fslogix-log/loads';
import fslogixLog from '../../sources/fslogix-log/source';
import { type Fault, faultOf, faults, otherFault } from './faults';
import { keepAttached, reattachmentFindings } from './reattachments';

const mostRows = 200;

const slowRemedy: Remedy = {
  id: 'fslogix-slow',
  title: 'Find what the load waits for',
  steps: [
    'In the log, look for the longest pause between two lines of that load.',
    'Check the share’s latency at logon peaks, and that antivirus leaves the containers alone on the host and on the server.',
  ],
  belongsInImage: false,
};

const msOf = ({ durationMs: ms, leastMs }: Load): number => ms ?? leastMs ?? 0;
const isOpen = ({ durationMs: ms }: Load): boolean => ms === null;
const timeText = (load: Load): Phrase => say`${isOpen(load) ? ['at least '] : []}${durationMs(msOf(load))}`;
const slowestFirst = (loads: Load[]): Load[] => loads.toSorted((a, b) => msOf(b) - msOf(a));
const scopeOf = (load: Load): Phrase => say`${user(load.user)} at ${time(load.time)}`;

function faultFinding(fault: Fault, loads: Load[]): FindingDraft {
  const worst = slowestFirst(loads)[0] as Load;
  const error = worst.errors.find(({ code }) => fault.codes.includes(code)) ?? worst.errors.at(-1);
  const users = listed([...new Set(loads.map((load) => load.user))].map(user));
  const failures = loads.filter(({ failed }) => failed).length;
  const took = msOf(worst) === 0 && isOpen(worst) ? ['has no end in the log'] : say`took ${timeText(worst)}`;
  const detail = error
    ? say`The log says: ${freeText(error.message)}`
    : worst.freePercent === null
      ? []
      : say`It had ${percent(worst.freePercent)} free.`;
  return {
    id: 'fslogix-container',
    subject: term(fault.id),
    check: [`Container ${fault.id}`],
    outcome: 'problem',
    severity: failures > 0 ? 'critical' : 'warning',
    brief: counted(loads.length, 'load'),
    title: say`The FSLogix container ${[fault.words]} for ${users}: a load ${took}${worst.retries > 0 ? say` with ${count(worst.retries)} ${[worst.retries === 1 ? 'retry' : 'retries']}` : []}`,
    reason: say`This affected ${counted(loads.length, 'load')}, of which ${count(failures)} failed. The longest was of ${scopeOf(worst)}. ${detail}`,
    remedy: { id: `fslogix-${fault.id}`, parameters: {} },
    costMs: msOf(worst),
  };
}

/** One that the log cuts short before it was slow has no time, and would pass for a quick one. */
const isTimed = (load: Load, slowMs: number): boolean => !isOpen(load) || msOf(load) >= slowMs;

/** About the loads that no fault explains. */
function timeFindings(loads: Load[], slowMs: number): FindingDraft[] {
  const finding = { id: 'fslogix-load', check: ['Container load time'] };
  const [timed, unended] = [
    loads.filter((load) => isTimed(load, slowMs)),
    loads.find((load) => !isTimed(load, slowMs)),
  ];
  const [worst] = slowestFirst(timed).sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)));
  const unknown: FindingDraft[] = (unended ? [unended] : []).map((load) => ({
    ...finding,
    outcome: 'unknown',
    brief: ['No end'],
    title: say`The FSLogix load of ${scopeOf(load)} has no end in the log`,
    reason: ['It was still running when the log was copied or the day ended.'],
    nextStep: ['Copy the log again, with the next day’s.'],
  }));
  if (!worst) return unknown;
  const common = {
    ...finding,
    brief: timeText(worst),
    title: say`FSLogix’s slowest load took ${timeText(worst)}${isOpen(worst) ? [', and never ended'] : []} (${scopeOf(worst)})`,
    reason: say`The median of ${counted(timed.length, 'load')} is ${durationMs(median(timed.map(msOf)))}.`,
    costMs: msOf(worst),
  };
  const times = timed.map((load) => load.time).sort();
  const basis: Basis = {
    count: timed.length,
    total: loads.length,
    noun: 'load',
    period: [times[0] ?? '', times.at(-1) ?? ''],
  };
  const remedy = { id: slowRemedy.id, parameters: {} };
  return [
    msOf(worst) >= slowMs
      ? { ...common, outcome: 'problem', severity: 'warning', remedy }
      : { ...common, ...ok(basis) },
    ...unknown,
  ];
}

function readingsOf(load: Load, slowMs: number): ReadingDraft[] {
  const scope = scopeOf(load);
  const retries = exactReading({ id: 'fslogix.retries', name: ['FSLogix retries'], scope }, count(load.retries));
  if (!isTimed(load, slowMs)) return [retries];
  return [
    atLeast(
      exactReading({ id: 'fslogix.load', name: ['FSLogix load'], role: 'cost', scope }, durationMs(msOf(load))),
      isOpen(load),
    ),
    retries,
  ];
}

const isLeftOut = ({ reason }: Load): boolean => reasons.byDesign.includes(reason ?? 0);

function resultOf(load: Load): string {
  if (load.failed) return 'Failed';
  if (isLeftOut(load) || load.reason === reasons.localProfile) return 'Not attached';
  return load.durationMs === null ? 'No end' : 'Loaded';
}

function loadTable(loads: Load[], leastFreePercent: number): TableView {
  return {
    type: 'table',
    title: [loads.length > mostRows ? `The ${mostRows} slowest loads` : 'Loads'],
    columns: headings('User', 'When', 'Time', 'Retries', 'Result', 'Container'),
    rows: slowestFirst(loads)
      .slice(0, mostRows)
      .map((load) => {
        const fault = faultOf(load, leastFreePercent);
        return [
          [user(load.user)],
          [time(load.time)],
          isOpen(load) && msOf(load) === 0 ? [] : timeText(load),
          [count(load.retries)],
          [resultOf(load)],
          fault && fault !== otherFault ? [term(fault.id)] : [],
        ];
      }),
  };
}

const noLoads: FindingDraft = {
  id: 'fslogix-load',
  check: ['Container load time'],
  outcome: 'not-applicable',
  brief: ['No loads'],
  title: ['FSLogix logged no matching profile load'],
  nextStep: ['Use the log of the day of the logon, from the Profile folder under FSLogix’s Logs.'],
};

const noneAttached: FindingDraft = {
  ...noLoads,
  title: ['FSLogix attached no container, because its settings exclude these users'],
  nextStep: ['If they should have one, check the local groups FSLogix Profile Include List and Exclude List.'],
};

export default defineDiagnostic({
  id: 'fslogix',
  title: 'FSLogix',
  needs: [fslogixLog],
  thresholds: {
    'slow-container': {
      default: 10_000,
      description: 'The time, in ms, from which FSLogix’s load of a profile is slow',
    },
    'container-free': {
      default: 2,
      description: 'The free space, in percent, below which a container is full',
      range: [0, 100],
    },
  },
  remedies: [
    ...[...faults, otherFault].map(({ id, remedy }) => ({ id: `fslogix-${id}`, ...remedy, belongsInImage: false })),
    slowRemedy,
    keepAttached,
  ],
  page: true,

  judge(factsOf, thresholds) {
    const logged = factsOf(fslogixLog).flatMap((facts) => facts.loads);
    const loads = logged.filter((load) => !isLeftOut(load));
    const parts = factsOf(fslogixLog).map(({ reattachments }) => reattachments);
    const lost = reattachmentFindings(parts.every((part) => part !== undefined) ? parts.flat() : null);
    if (loads.length === 0) return { readings: [], findings: [...lost, logged.length > 0 ? noneAttached : noLoads] };
    const byFault = groupBy(loads, (load) => faultOf(load, thresholds['container-free']));
    return {
      readings: loads.flatMap((load) => readingsOf(load, thresholds['slow-container'])),
      findings: [
        ...[...byFault].flatMap(([fault, own]) =>
          fault ? [faultFinding(fault, own)] : timeFindings(own, thresholds['slow-container']),
        ),
        ...lost,
      ],
      views: [loadTable(logged, thresholds['container-free'])],
    };
  },

  summarise: (findings) => say`${findings.toSorted(byUrgency)[0]?.title ?? []}.`,
});
