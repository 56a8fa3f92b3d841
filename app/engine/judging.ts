// Makes snapshots of evidence, and judges a snapshot's evidence afresh.

import { setImmediate } from 'node:timers/promises';
import { version } from '../../package.json';
import { UsageError } from '../core/errors';
import type { HostEvidence, Side } from '../core/evidence/evidence';
import { isWhole } from '../core/evidence/period';
import { judging } from '../core/judging/judge';
import { reviewed } from '../core/judging/review';
import { statusOf } from '../core/report/finding';
import type { Report, Warning } from '../core/report/report';
import { hasEvidence, looseWarnings, type Snapshot } from '../core/snapshot/snapshot';
import { momentHint, parseMoment } from '../formats/text/dates';
import { withBothSides } from '../wizards/morning/both-sides';
import { health } from './collecting/health';
import { gatheredDuring, splitInTwo, zoneOf } from './periods';
import { diagnostics } from './registry';

type Settings = Snapshot['settings'];

export function momentOf(text: string, timeZone: string | null): number {
  const atMs = parseMoment(text, timeZone);
  if (atMs === null) throw new UsageError(`"${text}" is not a time. ${momentHint}.`);
  return atMs;
}

const longestStretchMs = 20;

/** It lets a cancel through now and then. One that came before it began ended the gathering, and what that gave is judged. */
async function judge(
  gathered: HostEvidence[],
  { thresholds, asked, review }: Settings,
  warnings: Warning[],
  signal?: AbortSignal,
): Promise<Report> {
  const wasCancelled = signal?.aborted;
  const steps = judging(gathered, diagnostics, thresholds, warnings, asked?.probes.includes(health.id));
  for (let pausedAt = performance.now(); ; ) {
    const step = steps.next(signal?.aborted !== wasCancelled);
    if (step.done) return review ? reviewed(withBothSides(step.value), review) : step.value;
    if (performance.now() - pausedAt < longestStretchMs) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
}

/** The charts over time stay whole, so that another part can be chosen on them. `earlier` saves drawing them again. */
async function reportOf(
  gathered: HostEvidence[],
  settings: Settings,
  warnings: Warning[],
  { earlier, signal }: { earlier?: Report; signal?: AbortSignal },
): Promise<Report> {
  const { period } = settings;
  if (!period || isWhole(period)) return judge(gathered, settings, warnings, signal);
  const part = await judge(gatheredDuring(gathered, period), settings, warnings, signal);
  const whole = earlier ?? (signal?.aborted ? part : await judge(gathered, settings, [], signal));
  const isSeries = ({ view }: Report['surveys'][number]): boolean => view.type === 'series';
  return {
    ...part,
    views: [...whole.views.filter(isSeries), ...part.views.filter((one) => !isSeries(one))],
    surveys: [...whole.surveys.filter(isSeries), ...part.surveys.filter((one) => !isSeries(one))],
  };
}

export async function snapshotOf(
  gathered: HostEvidence[],
  settings: Settings,
  warnings: Warning[] = [],
  signal?: AbortSignal,
): Promise<Snapshot> {
  const report = await reportOf(gathered, settings, warnings, { signal });
  const [id, createdAt] = [crypto.randomUUID(), new Date().toISOString()];
  return { id, createdAt, appVersion: version, notes: '', settings, report, gathered };
}

async function rejudged(snapshot: Snapshot, gathered: HostEvidence[]): Promise<Snapshot> {
  return {
    ...(await snapshotOf(gathered, snapshot.settings, looseWarnings(snapshot))),
    createdAt: snapshot.createdAt,
    title: snapshot.title,
    notes: snapshot.notes,
    isRedacted: snapshot.isRedacted,
    inputs: snapshot.inputs,
  };
}

/** Judges a snapshot's evidence afresh, as a comparison of before and after a time on its own clock. */
export const split = async (snapshot: Snapshot, at: string): Promise<Snapshot> => ({
  ...(await rejudged(snapshot, splitInTwo(snapshot.gathered, momentOf(at, zoneOf(snapshot.gathered))))),
  inputs: snapshot.inputs && { ...snapshot.inputs, whole: null },
});

/** Judges a snapshot's evidence afresh with its origins on other sides. An origin that is not named has no side. */
export function regroup(snapshot: Snapshot, sides: Record<Side, string[]>): Promise<Snapshot> {
  const sideOf = (name: string): Side | null =>
    (['baseline', 'candidate'] as const).find((side) => sides[side].includes(name)) ?? null;
  const gathered = snapshot.gathered.map((hostEvidence) => ({
    ...hostEvidence,
    origin: { ...hostEvidence.origin, side: sideOf(hostEvidence.origin.name) },
  }));
  return rejudged(snapshot, gathered);
}

/** Judges a snapshot's evidence with other thresholds, or for another period. */
export const withSettings = async (snapshot: Snapshot, settings: Settings): Promise<Snapshot> => ({
  ...snapshot,
  id: crypto.randomUUID(),
  settings,
  report: await reportOf(snapshot.gathered, settings, looseWarnings(snapshot), { earlier: snapshot.report }),
});

/** A snapshot opens with its findings as they were judged. An all-clear of an earlier version stands only if this one agrees. */
export async function reopened(snapshot: Snapshot): Promise<Report> {
  const { report, settings } = snapshot;
  const isOld = report.verdict === 'clear' && report.findings.some((one) => statusOf(one) === 'ok' && !one.basis);
  if (!isOld || (hasEvidence(snapshot) && (await withSettings(snapshot, settings)).report.verdict === 'clear'))
    return report;
  const message = [
    'An earlier version judged this snapshot, and this one cannot confirm its all-clear. Collect the evidence again.',
  ];
  return { ...report, verdict: 'incomplete', warnings: [...report.warnings, { origin: null, message }] };
}

/** The snapshot with the hosts of a second try in place of their first. */
export async function withRetried(snapshot: Snapshot, retried: Snapshot): Promise<Snapshot> {
  const fresh = new Map(retried.gathered.map((one) => [one.origin.name, one]));
  const gathered = snapshot.gathered.map((one) => ({ ...(fresh.get(one.origin.name) ?? one), origin: one.origin }));
  return { ...(await rejudged(snapshot, gathered)), createdAt: retried.createdAt, inputs: undefined };
}
