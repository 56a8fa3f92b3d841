// Runs one collector on one host, and hands it its capabilities.

import { setTimeout } from 'node:timers/promises';
import { uniqueBy } from '../../core/collections';
import { FileError } from '../../core/errors';
import type { Caveat } from '../../core/evidence/caveat';
import { aside } from '../../core/evidence/caveat';
import type { Evidence } from '../../core/evidence/evidence';
import { evidenceOf } from '../../core/evidence/evidence';
import type { Failure } from '../../core/evidence/failure';
import { FailureError, failure } from '../../core/evidence/failure';
import { parseHostAddress, urlOf } from '../../core/evidence/host-address';
import { listed, path, say } from '../../core/report/phrase';
import type { CollectorContext } from '../../core/sources/collector';
import { isOverHttp } from '../../core/sources/collector';
import type { Lane } from '../powershell/pool';
import { withEvidenceOf } from '../reading/carried-files';
import { gatherFiles } from '../reading/gather-files';
import type { GatherOptions } from '../reading/gathering';
import { openTable } from '../tables/open-table';
import { handshake } from './handshake';
import type { HostLine, LineSettings } from './host-line';
import { createHttpClient } from './http-client';
import { storeFiles } from './kept-files';
import type { Planned } from './plan';
import { systemProxy } from './proxy';
import type { LocalAnswers } from './script-capabilities';
import { scriptCapabilities } from './script-capabilities';
import { getAsWindowsUser } from './windows-http';

export interface CollectSettings extends LineSettings, GatherOptions {}

/** What the schedule gives to one collector on one host. */
export interface Visit {
  host: string;
  line: HostLine;
  lane: Lane;
  localAnswers: LocalAnswers;
  report: CollectorContext<unknown>['report'];
  passTurn(): Promise<void>;
  isCovered(siteId: string): Promise<boolean>;
}

/** Gives the collector's own evidence first, then the digests of its rows and the evidence of its files. */
export async function collect(planned: Planned, visit: Visit, settings: CollectSettings): Promise<Evidence[]> {
  const { collector, plan } = planned;
  const { host, line, lane, report } = visit;
  const own: Evidence = { ...evidenceOf(collector.id, []), collectedAt: new Date().toISOString() };
  const warn = (caveat: Caveat): void => void own.warnings.push(caveat);
  const account = settings.accounts(planned.account);
  const { name, password, signal, stopped, signIn, refuseCredentials } = account;
  const client = createHttpClient(signal, warn, (url) => systemProxy(url, lane, signal));
  const table = openTable(collector, settings.keepTables);
  const keptFolders: string[] = [];
  const overHttp = isOverHttp(collector, parseHostAddress(host));

  const context: CollectorContext<unknown> = {
    ...scriptCapabilities(collector, { ...visit, timeoutS: settings.timeoutS, signal, warn }),
    ...{ signal, signIn, refuseCredentials, warn, report },
    get url() {
      return urlOf(parseHostAddress(host));
    },
    account: name && password ? { name, password } : null,
    isOverHttp: overHttp,
    http: (request) => (request.isAsWindowsUser ? getAsWindowsUser(request, account, lane) : client.send(request)),
    handshake: (limitMs) => handshake(urlOf(parseHostAddress(host)), limitMs, signal),
    record: (facts) => void own.batches.push(facts),
    rows: table.rows,
    keepsRows: settings.keepTables,
    keepFiles: async (files) => void keptFolders.push(await storeFiles(host, files)),
    isCovered: visit.isCovered,
    sleep: (ms) => setTimeout(Math.max(0, ms), undefined, { signal }).catch(() => {}),
    passTurn: visit.passTurn,
  };

  async function attempt(): Promise<Failure | null> {
    try {
      if (!overHttp) await line.open(lane);
      if (!signal.aborted) await collector.collect(context, plan);
      // Over HTTP, a collector that is stopped simply returns.
      return !overHttp && own.batches.length > 0 ? null : stopped();
    } catch (error) {
      if (!(error instanceof FailureError)) throw error;
      return (overHttp && stopped()) || error.failure;
    }
  }

  try {
    own.failure = await attempt();
    if (keptFolders.length > 0)
      warn(aside(say`The fetched files are kept in ${listed(keptFolders.map(path))} until you delete them.`));
    own.warnings = uniqueBy(own.warnings, (one) => JSON.stringify(one));
    const evidence = await table.complete(own);
    if (keptFolders.length === 0) return evidence;
    const { found } = await gatherFiles({ paths: keptFolders, side: null }, settings, ({ activity }) =>
      report(activity, 1),
    );
    return withEvidenceOf(found, evidence);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return [{ ...own, failure: failure('not-fetched', error.message) }];
  } finally {
    client.close();
    await table.close();
  }
}
