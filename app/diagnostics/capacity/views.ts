import type { Side } from '../../core/evidence/evidence';
import { count, freeText, percent, ratio } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import { type CurvesView, headings, type TableView } from '../../core/report/view';
import { mean } from '../../core/statistics/summary';
import { counterFor } from '../../digests/counter-series';
import { meansOver } from './gap';
import { bothSides, meanUsers, type Sided, total } from './matching';
import type { HostLog, Sizing, Study } from './study';
import { extrapolation, points } from './wording';

export const sideNames: Sided<string> = { baseline: 'Baseline', candidate: 'Candidate' };
const sides: Side[] = ['baseline', 'candidate'];
const mostPrograms = 15;

export function levelsOf({ matching }: Study) {
  return matching.levels.map(({ cells, saturated }) => {
    const weight = total(cells, (cell) => cell.weight);
    const users = matching.by === 'users' ? total(cells, (cell) => cell.weight * meanUsers(cell)) / weight : null;
    return { means: meansOver(cells), saturated, weight, users };
  });
}

export function usersChart(lines: CurvesView['lines'], ceilingPercent: number): CurvesView {
  return {
    type: 'curves',
    title: ['CPU against users'],
    x: { title: 'Users on a host', kind: 'count' },
    y: { title: 'Mean CPU', kind: 'percent' },
    lines,
    limit: { label: 'Ceiling', y: ceilingPercent },
  };
}

export function loadChart(lead: Study, sizing: Sizing | null, ceilingPercent: number): CurvesView {
  if (sizing)
    return usersChart(
      sides.map((side) => ({ label: [sideNames[side]], side, points: sizing.curves[side] })),
      ceilingPercent,
    );
  const levels = levelsOf(lead);
  const lines = sides.map((side) => ({
    label: [sideNames[side]],
    side,
    points: levels.map(({ means }): [number, number] => [means.baseline, means[side]]),
  }));
  return {
    ...usersChart(lines, ceilingPercent),
    title: ['CPU by load level'],
    x: { title: 'The baseline’s CPU', kind: 'percent' },
  };
}

export function levelTable(lead: Study): TableView {
  const byUsers = lead.matching.by === 'users';
  return {
    type: 'table',
    title: ['The difference by load level'],
    columns: headings(
      ...(byUsers ? ['Users'] : []),
      'Baseline',
      'Candidate',
      'Gap, points',
      'Ratio',
      'Samples',
      'Note',
    ),
    rows: levelsOf(lead).map(({ means: { baseline, candidate }, saturated, weight, users }) => [
      ...(users === null ? [] : [[count(Math.round(users))]]),
      [percent(baseline)],
      [percent(candidate)],
      points(candidate - baseline),
      baseline > 0 ? [ratio(candidate / baseline)] : [],
      [count(weight)],
      saturated ? ['Saturated, and left out'] : [],
    ]),
  };
}

export function sizingTable({ cost: { lines }, capacities, hosts, users }: Sizing): TableView {
  const row = (name: Phrase, of: (side: Side) => Phrase): Phrase[] => [name, ...sides.map(of)];
  return {
    type: 'table',
    title: ['Sizing'],
    columns: headings('Figure', 'Baseline', 'Candidate'),
    rows: [
      row(['CPU with no users'], (side) =>
        lines[side].idlePercent === null ? [] : [percent(Math.round(10 * Number(lines[side].idlePercent)) / 10 + 0)],
      ),
      row(['CPU for each user'], (side) => [percent(lines[side].perUserPercent)]),
      row(['Users on a host'], (side) => [count(capacities[side].users), ...extrapolation(capacities[side])]),
      row(['Hosts for ', count(users), ' users'], (side) => [count(hosts[side])]),
    ],
  };
}

/** Fractions of a percent add up, which shows once they are scaled to the same number of users. */
export function programTables(logs: Sided<HostLog[]>): TableView[] {
  const counted = bothSides((side) =>
    logs[side].filter(({ facts }) => facts.processes.length > 0 && Number(counterFor(facts, 'users')?.mean) > 0),
  );
  if (counted.baseline.length === 0 || counted.candidate.length === 0) return [];
  const names = new Set(
    sides.flatMap((side) => counted[side].flatMap(({ facts }) => facts.processes.map(({ label }) => label))),
  );
  const programs = [...names].map((name) => {
    const scaled = ({ facts }: HostLog): number =>
      (100 * (facts.processes.find(({ label }) => label === name)?.mean ?? 0)) /
      Number(counterFor(facts, 'users')?.mean);
    return { name, ...bothSides((side) => mean(counted[side].map(scaled))) };
  });
  const rows = programs
    .sort((a, b) => Math.abs(b.candidate - b.baseline) - Math.abs(a.candidate - a.baseline))
    .slice(0, mostPrograms)
    .map(({ name, baseline, candidate }) => [
      [freeText(name)],
      [percent(baseline)],
      [percent(candidate)],
      points(candidate - baseline),
      baseline > 0 ? [ratio(candidate / baseline)] : [],
    ]);
  const note = [
    'Each program’s processes are added up. Performance Monitor counts them in percent of one processor. A program that is not among a host’s 15 busiest is counted as 0 on that host.',
  ];
  return [
    {
      type: 'table',
      title: ['CPU by program, for 100 users'],
      columns: headings('Program', 'Baseline', 'Candidate', 'Gap, points', 'Ratio'),
      rows,
      note,
    },
  ];
}
