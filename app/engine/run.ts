import { setMaxListeners } from 'node:events';
import iconv from 'iconv-lite';
import type { z } from 'zod';
import { uniqueBy } from '../core/collections';
import { UsageError } from '../core/errors';
import type { HostEvidence, Side } from '../core/evidence/evidence';
import { parseHostAddress } from '../core/evidence/host-address';
import { isWhole, type Period } from '../core/evidence/period';
import { thresholdFault } from '../core/judging/diagnostic';
import { counted, host, listed, product, say } from '../core/report/phrase';
import type { Warning } from '../core/report/report';
import type { Snapshot } from '../core/snapshot/snapshot';
import { isTimeZone } from '../formats/text/dates';
import { watchArrivals } from './arrivals';
import { parameterFiles } from './catalogue';
import { createAccounts, passwordOf } from './collecting/accounts';
import { collectFromHosts } from './collecting/on-demand';
import { readerParameters } from './collecting/parameters';
import { planCollectors } from './collecting/plan';
import { runIdAt } from './data-folder/history';
import { momentOf, reopened, snapshotOf } from './judging';
import { splitInTwo, zoneNotice, zoneOf } from './periods';
import type { HostProgress } from './progress';
import { withCarriedFiles } from './reading/carried-files';
import { gatherSides } from './reading/gather-files';
import { withUniqueNames } from './reading/origin-names';
import { gatherPair } from './reading/pair';
import { thresholds } from './registry';
import { type RunRequest, runRequestSchema } from './requests';

export interface RunHooks {
  signal?: AbortSignal;
  onProgress?(progress: HostProgress): void;
}

type Request = z.infer<typeof runRequestSchema>;

const mostHosts = 10_000;

export function checkThresholds(chosen: Request['thresholds']): void {
  const known = Object.keys(thresholds);
  for (const [name, value] of Object.entries(chosen)) {
    const threshold = known.includes(name) && thresholds[name];
    if (!threshold) throw new UsageError(`There is no threshold "${name}". The thresholds are ${known.join(', ')}.`);
    const fault = thresholdFault(threshold, value);
    if (fault) throw new UsageError(`The threshold ${name} cannot be ${value}. ${fault}`);
  }
}

function checkUsage(request: Request): void {
  checkThresholds(request.thresholds);
  for (const [side, { hosts, paths, pasted }] of Object.entries(request.inputs)) {
    if (hosts.length + paths.length === 0 && pasted === null) {
      throw new UsageError(side === 'all' ? 'Name a host or a file.' : `The ${side} has no host or file.`);
    }
    if (hosts.length > 0 && request.probes.length === 0) throw new UsageError('Name a probe to run on the hosts.');
    if (hosts.length > mostHosts) throw new UsageError('A run takes 10,000 hosts at most. Split the list.');
    hosts.forEach(parseHostAddress);
  }
  if (request.encoding !== null && !iconv.encodingExists(request.encoding)) {
    throw new UsageError(`There is no encoding "${request.encoding}". Try utf-8, utf-16le or windows-1252.`);
  }
  if (request.timeZone !== null && !isTimeZone(request.timeZone))
    throw new UsageError(`There is no time zone "${request.timeZone}". Try UTC, Europe/Berlin or +02:00.`);
  if (request.splitAt !== null) momentOf(request.splitAt, null);
  if (request.splitAt !== null && !('all' in request.inputs))
    throw new UsageError('A split at a time makes the two sides itself, so it takes no baseline or candidate.');
  for (const user of new Set([request.winrm.user, ...Object.values(request.hostUsers)]))
    if (user && !passwordOf(user, request.passwords)) throw new UsageError(`The user ${user} needs a password.`);
}

/** Throws if that leaves a side with nothing. */
function offNotice({ inputs }: Request, off: Set<string>): Warning[] {
  const left = Object.entries(inputs).flatMap(([side, { hosts, paths }]) => {
    if (paths.length === 0 && hosts.length > 0 && hosts.every((name) => off.has(name)))
      throw new UsageError(`Every machine ${side === 'all' ? 'that was chosen' : `of the ${side}`} is off.`);
    return hosts.filter((name) => off.has(name));
  });
  const names = [...new Set(left)].map(host);
  const message = say`Left out ${counted(names.length, 'machine')} for being off: ${listed(names)}.`;
  return names.length > 0 ? [{ origin: null, isAside: true, message }] : [];
}

function periodIn({ from, until, hours, weekdaysOnly }: Request, zone: string | null): Period {
  const [fromMs = null, untilMs = null] = [from, until].map((text) => (text === null ? null : momentOf(text, zone)));
  return { fromMs, untilMs, hours, weekdaysOnly };
}

function disksToVerify({ inputs }: Request): [original: string, converted: string] {
  const sides = Object.values(inputs);
  const [original, converted] = sides.map(({ paths, hosts }) =>
    paths.length === 1 && hosts.length === 0 ? paths[0] : undefined,
  );
  if (!original || !converted) throw new UsageError('To verify a copy, put one disk file on each side.');
  return [original, converted];
}

/** Gathers evidence from hosts and files, and judges it. Only a wrong request throws; all else is in the report. */
export async function run(given: RunRequest, hooks: RunHooks = {}): Promise<Snapshot> {
  const request = runRequestSchema.parse(given);
  const { signal = new AbortController().signal, onProgress = () => {} } = hooks;
  if (request.verify) {
    const paths = disksToVerify(request);
    const verified = await gatherPair(paths, { ...request, signal }, onProgress);
    return { ...(await snapshotOf(verified, { parameters: {}, thresholds: {} })), inputs: { paths, whole: null } };
  }
  checkUsage(request);
  const isAllOfIt = request.splitAt === null && isWhole(periodIn(request, null));
  const hasFiles = Object.values(request.inputs).some(({ paths, pasted }) => paths.length > 0 || pasted !== null);
  const off = new Set(request.switchedOff);
  const named = Object.values(request.inputs).flatMap(({ hosts }) => hosts);
  const asides = offNotice(request, off);
  const plan = await planCollectors({ ...request, hosts: named, hasFiles });
  const fileParameters = readerParameters(request.parameters);
  // Every host in flight listens for a cancel.
  setMaxListeners(0, signal);
  const inputs = Object.entries(request.inputs).map(([key, input]) => ({
    ...input,
    side: key === 'all' ? null : (key as Side),
  }));
  const files = await gatherSides(inputs, { ...request, signal }, onProgress);
  const hosts = inputs.flatMap(({ hosts, side }) =>
    uniqueBy(hosts, (name) => name.toLowerCase())
      .filter((name) => !off.has(name))
      .map((name) => ({ name, side })),
  );
  const settings = { ...request, signal, accounts: createAccounts(request.passwords, signal) };
  const arrivals = watchArrivals(settings, onProgress);
  const probed = await arrivals.read(await collectFromHosts(hosts, plan, settings, onProgress, arrivals.add));

  // A snapshot that is simply opened keeps its findings as they were judged.
  const only = inputs.length === 1 && hosts.length === 0 ? files[0]?.sole : null;
  const paths = files.flatMap(({ paths }) => paths);
  const found = [
    ...probed.map((hostEvidence) => ({ hostEvidence, longerNames: [] })),
    ...files.flatMap(({ found }) => found),
  ];
  const warnings = files.flatMap(({ warnings }) => warnings);
  warnings.push(...asides);
  if (only && Object.keys(fileParameters).length > 0)
    warnings.push({
      origin: null,
      isAside: true,
      message: ['Parameters choose what is read from files and hosts. A snapshot is shown whole.'],
    });
  if (only && isAllOfIt && Object.keys(request.thresholds).length === 0) {
    const [{ id }, report] = [only.snapshot, await reopened(only.snapshot)];
    const all = uniqueBy([...report.warnings, ...warnings], (warning) => JSON.stringify(warning));
    const isShort = report.verdict === 'clear' && all.some(({ isAside }) => !isAside);
    return {
      ...only.snapshot,
      id: (await runIdAt(only.path)) ?? id,
      inputs: { paths, whole: only.path },
      report: { ...report, warnings: all, verdict: isShort ? 'incomplete' : report.verdict },
    };
  }

  const bySide = inputs.flatMap(({ side }) => found.filter(({ hostEvidence }) => hostEvidence.origin.side === side));
  const read: HostEvidence[] = [];
  for (const hostEvidence of withUniqueNames(bySide))
    read.push(await withCarriedFiles(hostEvidence, { ...request, signal }));
  const parameters = Object.assign(fileParameters, ...plan.map((planned) => planned.parameters));
  if (request.process !== null) parameters.process = product(request.process);
  const zone = zoneOf(read) ?? request.timeZone;
  const [period, splitMs] = [
    periodIn(request, zone),
    request.splitAt === null ? null : momentOf(request.splitAt, zone),
  ];
  if (!isAllOfIt) warnings.push(zoneNotice(zone));
  const gathered = splitMs === null ? read : splitInTwo(read, splitMs);
  const { title, notes = '', isRedacted, settings: earlier } = only?.snapshot ?? {};
  const isOfProbe = (name: string): boolean => plan.some((one) => name in one.parameters);
  const asked = { probes: request.probes, givenNames: Object.keys(request.parameters).filter(isOfProbe) };
  const chosen = {
    parameters: { ...parameters, ...earlier?.parameters },
    thresholds: request.thresholds,
    ...(hosts.length > 0 && splitMs === null && { asked }),
    ...(!isWhole(period) && { period }),
  };
  return {
    ...(await snapshotOf(gathered, chosen, warnings, signal)),
    ...{ title, notes, isRedacted },
    inputs: {
      paths: [...paths, ...parameterFiles(request.parameters)],
      whole: only && splitMs === null ? only.path : null,
    },
  };
}
