import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isUrl } from '../core/evidence/host-address';
import { formatPhrase } from '../core/report/format';
import { wasRefused } from '../core/report/report';
import { packSnapshot, unpackSnapshot } from '../core/snapshot/archive';
import type { Snapshot } from '../core/snapshot/snapshot';
import { scratchPath } from '../engine/files/scratch';
import { collectors } from '../engine/registry';
import type { Connection, RunRequest } from '../engine/requests';
import { run } from '../engine/run';
import site from '../sources/site/source';

export interface SelftestResult {
  name: string;
  passed: boolean;
  detail: string;
}

export type SelftestTarget = Connection & { host: string; parameters: Record<string, string> };

const awkwardText = 'b\u00e4r \u65e5\u672c $(1+1) `n "q"';

const asStored = (snapshot: Snapshot): unknown => JSON.parse(JSON.stringify({ ...snapshot, id: '', inputs: null }));

function outcome(name: string, { report }: Snapshot, isWeb: boolean): SelftestResult {
  const [error] = report.errors;
  const role = { 'no-sdk': 'controller', 'no-pvs': 'PVS server' }[error?.cause ?? ''];
  if (role) return { name, passed: true, detail: `Not tried, since this host is no ${role}. Run selftest on one too.` };
  if (error) return { name, passed: false, detail: formatPhrase([...error.message, ' ', ...(error.nextStep ?? [])]) };
  const gap = isWeb && report.warnings.find(({ isAside }) => !isAside);
  if (gap) return { name, passed: false, detail: formatPhrase(gap.message) };
  const unknown = report.findings.filter((finding) => finding.outcome === 'unknown').length;
  const caveat = unknown > 0 ? ` (${unknown} of ${report.findings.length} checks are unknown there)` : '';
  return { name, passed: true, detail: formatPhrase(report.headline) + caveat };
}

/** Runs every probe briefly on one host, and checks the engine's guards against the PowerShell that is really there. */
export async function* selftest(
  { host, parameters: given, ...connection }: SelftestTarget,
  signal: AbortSignal,
): AsyncGenerator<SelftestResult> {
  const folder = scratchPath();
  await mkdir(folder);
  const script = join(folder, 'task.ps1');

  async function probe(id: string, scriptText: string, changes: Partial<RunRequest> = {}): Promise<Snapshot> {
    await writeFile(script, scriptText);
    const takes = collectors.find((known) => known.id === id)?.parameters.shape ?? {};
    const parameters = Object.fromEntries(
      Object.entries({ rounds: '1', repeats: '1', seconds: '1', script, ...given }).filter(([name]) => name in takes),
    );
    return run(
      { ...connection, probes: [id], parameters, consent: true, inputs: { all: { hosts: [host] } }, ...changes },
      { signal },
    );
  }

  try {
    // A capture needs a program of the admin's own, and leaves its driver loaded.
    let isSite = isUrl(host);
    const fitting = collectors.filter(
      ({ script, effect, takesUrls }) => script && effect !== 'writes' && (takesUrls || !isUrl(host)),
    );
    for (const { id } of fitting) {
      const snapshot = await probe(id, '$null = Get-Date');
      const kept = isDeepStrictEqual(asStored(await unpackSnapshot(await packSnapshot(snapshot))), asStored(snapshot));
      yield kept
        ? outcome(`Probe ${id}`, snapshot, isUrl(host))
        : { name: `Probe ${id}`, passed: false, detail: 'Its snapshot did not reopen unchanged.' };
      isSite ||= id === site.id && snapshot.report.errors.length === 0;
      // Each further probe would be another failed logon.
      if (wasRefused(snapshot.report)) return;
    }
    // A site's web services are where its SDK or its REST API answered.
    for (const { id } of collectors.filter(({ script, scope }) => !script && scope === 'site' && isSite))
      yield outcome(`Probe ${id}`, await probe(id, '', { parameters: { ...given, since: '1d' } }), true);
    if (isUrl(host)) return;

    const [echo] = (await probe('task-benchmark', `throw '${awkwardText}'`)).report.errors;
    const heard = formatPhrase(echo?.message ?? []);
    const intact = heard.includes(awkwardText);
    yield {
      name: 'Text survives the round trip',
      passed: intact,
      detail: intact ? 'Accents, quotes and code came back as they were sent.' : heard,
    };

    const [late] = (await probe('task-benchmark', 'Start-Sleep -Seconds 60', { timeoutS: 5 })).report.errors;
    const stopped = late?.cause === 'timeout';
    yield {
      name: 'A stuck probe is stopped',
      passed: stopped,
      detail: stopped ? 'It was stopped at its time limit.' : formatPhrase(late?.message ?? []),
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
