// What the kept runs say together.

import { uniqueBy } from '../../core/collections';
import { FileError } from '../../core/errors';
import { isSameHost } from '../../core/evidence/host-address';
import { formatPhrase } from '../../core/report/format';
import { freeText, say } from '../../core/report/phrase';
import { metricKey } from '../../core/report/reading';
import { sampleNotice } from '../../core/report/report';
import type { TableView, View } from '../../core/report/view';
import { changeRows, changesTable } from '../../core/report-views/changes';
import { type TrendRun, trendViews } from '../../core/report-views/trend';
import type { Snapshot } from '../../core/snapshot/snapshot';
import { clockIn } from '../../formats/text/dates';
import { readSnapshot } from '../files/snapshot-files';
import { listRuns, runPath } from './history';

const mostInATrend = 200;

/** One damaged run must not stop the rest, so its error is a result. */
const readRun = (id: string): Promise<Snapshot | FileError> =>
  readSnapshot(runPath(id)).catch((error) => (error instanceof FileError ? error : Promise.reject(error)));

/** Null if no other run is pinned. */
export async function sinceBaseline(
  run: Pick<Snapshot, 'report' | 'settings' | 'createdAt'>,
): Promise<TableView | null> {
  const { createdAt } = run;
  const baseline = (await listRuns()).find((one) => one.isBaseline && one.createdAt !== createdAt);
  if (!baseline) return null;
  const pinned = await readRun(baseline.id);
  if (pinned instanceof FileError)
    return changesTable('Since the baseline', [
      [['Not known'], [], say`The baseline cannot be read: ${freeText(pinned.message)}. Pin another run.`],
    ]);
  return baseline.createdAt < createdAt
    ? changesTable('Since the baseline', changeRows(pinned, run))
    : changesTable('From this run to the later baseline', changeRows(run, pinned));
}

export interface Trend {
  metrics: { key: string; id: string; name: string }[];
  views: View[];
  /** The runs that could not be read. */
  damaged: string[];
}

/** The readings that these runs have, and the chosen one across them. */
export async function trendOf(ids: string[], metric: string | null, host?: string): Promise<Trend> {
  const damaged: string[] = [];
  const byTime = new Map<string, TrendRun>();
  // Runs of one time are one measurement, judged in several ways or redacted. The first that was kept stands for it.
  for (const id of ids.slice(0, mostInATrend).sort()) {
    const run = await readRun(id);
    if (run instanceof FileError) {
      damaged.push(id);
      continue;
    }
    const { report, createdAt } = run;
    // Samples and measurements never share a line.
    if (sampleNotice(report) === null && !byTime.has(createdAt))
      byTime.set(createdAt, {
        wallMs: clockIn(null).toWallMs(Date.parse(createdAt)),
        readings: report.readings.filter(({ origin }) => !host || isSameHost(origin, host)),
      });
  }
  const runs = [...byTime.values()].reverse();
  const metrics = uniqueBy(
    runs.flatMap(({ readings }) => readings),
    metricKey,
  ).map((one) => ({ key: metricKey(one), id: one.id, name: formatPhrase(one.name) }));
  return { metrics, views: metric === null ? [] : trendViews(runs, metric), damaged };
}
