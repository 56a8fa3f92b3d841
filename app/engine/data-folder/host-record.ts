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
import { readStored } from './store';

export interface HostRecord {
  /** The newest first. */
  runs: KeptRun[];
  /** What each check last found amiss, or could not check. */
  findings: (Finding & { run: KeptRun })[];
  /** The latest of each that describes the host, such as its role and its Windows. */
  details: Reading[];
}

const mostRead = { own: 10, ofSite: 3 };

export async function recordOf(host: string): Promise<HostRecord> {
  const isOwn = (name: string | null): boolean => name !== null && isSameHost(name, host);
  // What the broker says of a machine is among its controller's findings.
  const sites = (await readStored('sites')).filter(({ roster }) =>
    roster.machines.some(({ address }) => isOwn(address)),
  );
  const isSite = (name: string | null): boolean => sites.some(({ address }) => address === name);
  const isAbout = ({ origin, subject }: Finding): boolean =>
    isOwn(origin) || (subject?.kind === 'host' && isOwn(subject.value));
  const checkOf = ({ origin, diagnostic }: Finding): string => `${isOwn(origin)} ${diagnostic}`;

  const kept = (await listRuns()).filter(({ sample }) => !sample);
  const runs = kept.filter(({ sources }) => sources.some(isOwn));
  const read = [
    ...runs.slice(0, mostRead.own),
    ...kept.filter(({ sources }) => sources.some(isSite)).slice(0, mostRead.ofSite),
  ];
  const [findings, details, checked]: [HostRecord['findings'], Reading[], Set<string>] = [[], [], new Set()];
  for (const run of kept.filter((one) => read.includes(one))) {
    const snapshot = await readSnapshot(run.path).catch((error) =>
      error instanceof FileError ? null : Promise.reject(error),
    );
    const latest =
      snapshot?.report.findings.filter(
        (one) => (isOwn(one.origin) || isSite(one.origin)) && !checked.has(checkOf(one)),
      ) ?? [];
    findings.push(
      ...latest.filter((one) => isAbout(one) && (isProblem(one) || isGap(one))).map((one) => ({ ...one, run })),
    );
    for (const one of latest) checked.add(checkOf(one));
    details.push(...(snapshot?.report.readings.filter((one) => isOwn(one.origin) && one.diagnostic === 'host') ?? []));
  }
  return { runs, findings, details: uniqueBy(details, metricKey) };
}
