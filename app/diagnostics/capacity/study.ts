import { joinedLists } from '../../core/collections';
import type { OriginFacts } from '../../core/judging/diagnostic';
import { counterFor, type Sample, samplesOf } from '../../digests/counter-series';
import type { CounterFacts, Measure } from '../../sources/counter-log/facts';
import counterLog from '../../sources/counter-log/source';
import { type Gap, gapOver } from './gap';
import { bothSides, keptCells, type Matching, matchLoads, type Sided } from './matching';
import type { Settings } from './settings';
import { type Capacity, capacityAt, compareCost, loadCurve, type UserCost } from './sizing';

export interface HostLog {
  /** Two logs of one host are not two hosts. */
  host: string;
  facts: CounterFacts;
}

export const logsOf = (origins: OriginFacts[]): HostLog[] =>
  origins.flatMap(({ origin, factsOf }) =>
    factsOf(counterLog).map((facts) => ({ host: facts.host?.toLowerCase() ?? origin, facts })),
  );

export const samplesIn = (logs: HostLog[], measure: Measure, { saturation }: Pick<Settings, 'saturation'>): Sample[] =>
  joinedLists(logs.map(({ host, facts }) => samplesOf(facts, host, measure, saturation)));

/** One measure on both sides. */
export interface Study {
  measure: Measure;
  samples: Sided<Sample[]>;
  stepMs: number;
  matching: Matching;
  /** Null if every load was saturated. */
  gap: Gap | null;
}

/** Null unless both sides logged it. */
export function study(sides: Sided<HostLog[]>, measure: Measure, settings: Settings): Study | null {
  const logs = bothSides((side) => sides[side].filter(({ facts }) => counterFor(facts, measure)));
  if (logs.baseline.length === 0 || logs.candidate.length === 0) return null;
  const samples = bothSides((side) => samplesIn(logs[side], measure, settings));
  const stepMs = Math.max(...[...logs.baseline, ...logs.candidate].map(({ facts }) => facts.stepMs));
  const matching = matchLoads(samples, stepMs);
  return { measure, samples, stepMs, matching, gap: gapOver(keptCells(matching)) };
}

export interface Sizing {
  cost: UserCost;
  curves: Sided<[number, number][]>;
  capacities: Sided<Capacity>;
  /** The users that are sized for, and the hosts that they need. */
  users: number;
  hosts: Sided<number>;
}

export function sizingOf({ samples, matching }: Study, settings: Settings): Sizing | null {
  const cost = compareCost(samples, matching);
  if (!cost) return null;
  const curves = bothSides((side) => loadCurve(samples[side]));
  const capacities = bothSides((side) => capacityAt(settings['cpu-ceiling'], cost.lines[side], curves[side]));
  const users =
    settings['total-users'] || capacities.baseline.users * new Set(samples.baseline.map(({ host }) => host)).size;
  const hosts = bothSides((side) => Math.ceil(users / Math.max(1, capacities[side].users)));
  return { cost, curves, capacities, users, hosts };
}
