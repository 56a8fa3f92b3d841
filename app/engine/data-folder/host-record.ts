// What the kept runs know of one host.

import { uniqueBy } from '../../core/collections';
import { FileError } from '../../core/errors';
import { isSameHost } from '../../core/evidence/host-address';
import { isProblem } from '../../core/judging/check';
import type { Finding } from '../../core/report/finding';
import { isGap } from '../../core/report/finding';
import type { Reading } from '../../core/report/reading';
import { metricKey } from '../../core/report/reading';
import { readSnapshot } from '../files/snapshot-files';
import type { KeptRun } from './history';
import { listRuns } from './history';

export interface HostRecord {
  /** The newest first. */
  runs: KeptRun[];
  /** What each check last found amiss, or could not check. */
  findings: (Finding & { run: KeptRun })[];
  /** The latest of each that describes the host, such as its role and its Windows. */
  details: Reading[];
}

const mostRead = 10;

export async function recordOf(host: string): Promise<HostRecord> {
  const isOwn = (name: string | null): boolean => name !== null && isSameHost(name, host);
  const runs = (await listRuns()).filter(({ sources, sample }) => !sample && sources.some(isOwn));
  const [findings, details, checked]: [HostRecord['findings'], Reading[], Set<string>] = [[], [], new Set()];
  for (const run of runs.slice(0, mostRead)) {
    const snapshot = await readSnapshot(run.path).catch((error) =>
      error instanceof FileError ? null : Promise.reject(error),
    );
    const own =
      snapshot?.report.findings.filter(({ origin, diagnostic }) => isOwn(origin) && !checked.has(diagnostic)) ?? [];
    findings.push(...own.filter((one) => isProblem(one) || isGap(one)).map((one) => ({ ...one, run })));
    for (const { diagnostic } of own) checked.add(diagnostic);
    details.push(...(snapshot?.report.readings.filter((one) => isOwn(one.origin) && one.diagnostic === 'host') ?? []));
  }
  return { runs, findings, details: uniqueBy(details, metricKey) };
}
