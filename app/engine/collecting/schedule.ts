import { groupBy } from '../../core/collections';
import type { Evidence, HostEvidence, Side } from '../../core/evidence/evidence';
import { hostEvidenceOf } from '../../core/evidence/evidence';
import { explainFailure } from '../../core/evidence/failure';
import { parseHostAddress } from '../../core/evidence/host-address';
import { formatPhrase } from '../../core/report/format';
import { type Collector, type Gauge, isOverHttp } from '../../core/sources/collector';
import { sum } from '../../core/statistics/summary';
import type { Lane } from '../powershell/pool';
import { createPool } from '../powershell/pool';
import type { HostProgress } from '../progress';
import { createTurns } from '../turns';
import type { CollectSettings } from './collect';
import { collect } from './collect';
import { machineOf } from './connection';
import { healthAllowanceS, isMet } from './health';
import type { HostLine } from './host-line';
import { createHostLine } from './host-line';
import type { Planned } from './plan';
import type { LocalAnswers } from './script-capabilities';
import { createSiteRegister } from './site-register';

// Decides which collector runs on which host, and when.

export interface HostChoice {
  name: string;
  side: Side | null;
}

interface HostRun extends HostChoice {
  line: HostLine;
  results: Map<Planned, Evidence[]>;
  /** How much of each collector's work is over, from 0 to 1. */
  shares: Map<Planned, number>;
}

/** Baseline, candidate, baseline, candidate, so that a drift in shared hardware's load falls on both sides. */
const alternate = (runs: HostRun[]): HostRun[] =>
  [...groupBy(runs, ({ side }) => side).values()]
    .flatMap((side) => side.map((run, place) => ({ run, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ run }) => run);

/** Runs samplers on all the hosts together, then those that only read on many at once, then the rest one at a time. */
export async function collectFromHosts(
  hosts: HostChoice[],
  plan: Planned[],
  settings: CollectSettings & { parallel: number },
  onProgress: (progress: HostProgress) => void,
  onFinished?: (host: HostEvidence) => void,
): Promise<HostEvidence[]> {
  const runs = hosts.map(
    (host): HostRun => ({ ...host, line: createHostLine(host.name, settings), results: new Map(), shares: new Map() }),
  );
  const evidenceOn = ({ results }: HostRun): Evidence[] => plan.flatMap((planned) => results.get(planned) ?? []);
  const resultOf = (run: HostRun): HostEvidence =>
    hostEvidenceOf({ name: run.name, side: run.side, machine: machineOf(parseHostAddress(run.name)) }, evidenceOn(run));
  const [pool, turns, sites] = [createPool(settings.parallel), createTurns(), createSiteRegister()];
  const localAnswers: LocalAnswers = new Map();
  // Judging one host while another is being timed would disturb that.
  const isOnlyReading = runs.length > 1 && plan.every(({ collector }) => !collector.pace);
  const needsShell = ({ name }: HostRun): boolean =>
    plan.some(({ collector }) => !isOverHttp(collector, parseHostAddress(name)));

  function tell(run: HostRun, state: HostProgress['state'], activity: string, gauges?: Gauge[]): void {
    const share = sum([...run.shares.values()]) / plan.length;
    onProgress({ host: run.name, side: run.side, state, activity, share, ...(gauges && { gauges }) });
  }

  function tellStanding(run: HostRun): void {
    const failure = evidenceOn(run).find((one) => one.failure)?.failure;
    const isOver = run.results.size === plan.length;
    if (failure && (isOver || run.line.hasEnded())) tell(run, 'failed', formatPhrase(explainFailure(failure).problem));
    else if (isOver && isOnlyReading && onFinished) onFinished(resultOf(run));
    else tell(run, isOver ? 'done' : 'waiting', isOver ? 'Done' : 'Queued');
  }

  async function visit(run: HostRun, planned: Planned, lane: Lane): Promise<void> {
    const { collector, condition } = planned;
    function report(activity: string, share: number, gauges?: Gauge[]): void {
      run.shares.set(planned, share);
      tell(run, 'running', activity, gauges);
    }
    function passTurn(): Promise<void> {
      tellStanding(run);
      return turns.pass();
    }
    let evidence: Evidence[] = [];
    if (!condition || isMet(condition, evidenceOn(run))) {
      if (condition) run.line.allow(healthAllowanceS);
      if (!run.line.hasEnded()) report(collector.title, 0);
      const means = { host: run.name, line: run.line, lane, localAnswers, report, passTurn };
      evidence = await sites.visit(run, collector, (isCovered) => collect(planned, { ...means, isCovered }, settings));
    }
    run.results.set(planned, evidence);
    run.shares.set(planned, 1);
  }

  /** When a host's work on a lane is over, its session there ends. */
  async function stay(run: HostRun, lane: Lane, work: Promise<unknown>): Promise<void> {
    await work;
    tellStanding(run);
    await run.line.hangUp(lane);
  }

  const paced = (pace: Collector['pace']): Planned[] => plan.filter(({ collector }) => collector.pace === pace);
  async function visitQueued(run: HostRun, lane: Lane): Promise<void> {
    for (const planned of paced(undefined)) await visit(run, planned, lane);
  }
  const visitInTurn = (run: HostRun, lane: Lane): Promise<unknown> =>
    Promise.all(paced('in-turn').map((planned) => turns.inTurn(() => visit(run, planned, lane))));

  try {
    for (const run of runs) tell(run, 'waiting', 'Queued');
    if (runs.length > settings.parallel) for (const { line } of runs.filter(needsShell)) line.tryPort();
    // Samplers go first, so that they do not see the other collectors' load.
    for (const planned of paced('together'))
      await Promise.all(pool.share(runs).map(([run, lane]) => stay(run, lane, visit(run, planned, lane))));
    if (paced(undefined).length > 0) await pool.forEach(runs, (run, lane) => stay(run, lane, visitQueued(run, lane)));
    const lane = pool.soleLane();
    if (paced('in-turn').length > 0)
      await Promise.all(alternate(runs).map((run) => stay(run, lane, visitInTurn(run, lane))));
  } finally {
    pool.close();
  }
  return runs.map(resultOf);
}
