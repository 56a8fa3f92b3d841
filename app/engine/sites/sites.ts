// The sites that the admin has added.

import { z } from 'zod';
import { FileError, UsageError } from '../../core/errors';
import { isSameHost } from '../../core/evidence/host-address';
import type { Roster } from '../../core/evidence/roster';
import type { Acceptance, KnownProblem } from '../../core/judging/review';
import { asKnown, isCounted, knownProblemSchema, problemKey } from '../../core/judging/review';
import { shortOrigins } from '../../core/judging/verdict';
import { formatPhrase } from '../../core/report/format';
import { freeText, say } from '../../core/report/phrase';
import type { Report } from '../../core/report/report';
import { withoutSecrets } from '../../core/sharing/secrets';
import type { Snapshot } from '../../core/snapshot/snapshot';
import { rosterOf } from '../../wizards/morning/roster';
import { changeStored, readStored } from '../data-folder/store';
import type { StoredSite } from '../data-folder/stored-site';
import { dataFolder } from '../locations';
import type { RunHooks } from '../run';
import type { SiteRequest } from './rounds';
import { readInRounds } from './rounds';

/** Without its parameters, a site's check would leave parts out and call that clear. So a damaged file stops it. */
export const storedSites = (): Promise<StoredSite[]> =>
  readStored('sites').catch((error) => {
    const why = error instanceof FileError ? error.message : 'it is damaged';
    throw new UsageError(
      `sites.json in ${dataFolder()} cannot be read: ${why}. Restore it, or delete it and add the sites again.`,
    );
  });

/** By its address, or by the name that it gives itself. */
export async function findSite(name: string): Promise<StoredSite | undefined> {
  const [sites, bare] = [await storedSites(), (address: string): string => address.replace(/\/$/, '')];
  const exact = sites.find(({ address }) => bare(address).toLowerCase() === bare(name).toLowerCase());
  const found = exact
    ? [exact]
    : sites.filter(
        ({ address, roster }) => isSameHost(address, name) || roster.name?.toLowerCase() === name.toLowerCase(),
      );
  if (found.length > 1)
    throw new UsageError(
      `Several sites are called ${name}. Name one of ${found.map(({ address }) => address).join(', ')}.`,
    );
  return found[0];
}

/** What is given changes what the site was added with. An empty value takes it away. */
async function withStored(request: SiteRequest): Promise<[SiteRequest, StoredSite | undefined]> {
  const stored = await findSite(request.address);
  const [was, is] = [stored?.parameters.customer, request.parameters.customer];
  if (was && is && was !== is)
    throw new UsageError(
      `${request.address} has been added for the customer ${was}. For another, use another data folder (JUMPBENCH_HOME).`,
    );
  const parameters = Object.entries({ ...stored?.parameters, ...request.parameters }).filter(
    ([, value]) => value !== '',
  );
  return [
    { ...request, address: stored?.address ?? request.address, parameters: Object.fromEntries(parameters) },
    stored,
  ];
}

const changeSite = (address: string, change: (site: StoredSite | undefined) => StoredSite): Promise<StoredSite> =>
  changeStored('sites', (sites) => {
    const before = sites.find((one) => one.address === address);
    const after = change(before);
    return [before ? sites.map((one) => (one === before ? after : one)) : [...sites, after], after];
  });

const store = ({ address, parameters }: SiteRequest, changes: Pick<StoredSite, 'roster'> & Partial<StoredSite>) =>
  changeSite(address, (site) => ({ lastCheck: null, accepted: [], ...site, address, parameters, ...changes }));

/** It stores nothing. */
export async function readRoster(given: SiteRequest, hooks: RunHooks): Promise<Roster> {
  const [request] = await withStored(given);
  return rosterOf(await readInRounds(request, null, hooks));
}

/** Adds a site, or reads the machines of one again. */
export async function addSite(given: SiteRequest, hooks: RunHooks): Promise<StoredSite> {
  const [request] = await withStored(given);
  return store(request, { roster: await readRoster(request, hooks) });
}

/** The local date, as ISO 8601 writes it. */
const today = (): string => new Date().toLocaleDateString('sv');

/** A problem of a host that could not be read this time has not gone, and must not be new when it is seen again. */
function problemsAfter(report: Report, earlier: KnownProblem[]): KnownProblem[] {
  const [short, visited] = [shortOrigins(report), new Set<string | null>(report.origins.map(({ name }) => name))];
  const isUnseen = ({ origin }: KnownProblem): boolean => short.has(origin) || (short.size > 0 && !visited.has(origin));
  const all = [...earlier.filter(isUnseen), ...report.findings.filter(isCounted).map(asKnown)];
  return [...new Map(all.map((one) => [problemKey(one), one])).values()];
}

function freshRoster(snapshot: Snapshot): Roster | null {
  try {
    return rosterOf(snapshot);
  } catch (error) {
    if (error instanceof UsageError) return null;
    throw error;
  }
}

/** The morning check. It adds a site that is not yet known. A check that is cancelled is not remembered. */
export async function checkSite(given: SiteRequest, hooks: RunHooks): Promise<Snapshot> {
  const [request, stored] = await withStored(given);
  const known = stored?.lastCheck?.problems ?? null;
  const accepted = (stored?.accepted ?? []).filter(({ until }) => until >= today());
  const snapshot = await readInRounds(request, { site: request.address, known, accepted }, hooks);
  const { report, createdAt: at } = snapshot;
  const roster = freshRoster(snapshot) ?? stored?.roster;
  if (!roster || hooks.signal?.aborted) return snapshot;
  const lastCheck = {
    at,
    verdict: report.verdict,
    headline: formatPhrase(report.headline),
    problems: problemsAfter(report, known ?? []),
  };
  await store(request, { roster, lastCheck }).catch((error) => {
    if (!(error instanceof FileError)) throw error;
    report.warnings.push({
      origin: null,
      isAside: true,
      message: say`The next check will not know of this one. ${freeText(error.message)}`,
    });
  });
  return snapshot;
}

export const acceptSchema = z.object({
  address: z.string(),
  problems: z.array(knownProblemSchema),
  /** Null takes the acceptance back. */
  terms: z.object({ reason: z.string().trim(), until: z.string() }).nullable(),
});

/** Gives the acceptances that then hold. */
export async function acceptProblems({
  address,
  problems,
  terms,
}: z.infer<typeof acceptSchema>): Promise<Acceptance[]> {
  if (terms && !terms.reason) throw new UsageError('Give a reason for accepting it.');
  if (terms && !(z.iso.date().safeParse(terms.until).success && terms.until >= today()))
    throw new UsageError(`The end date must be today or later, written as ${today()}.`);
  const keys = new Set(problems.map(problemKey));
  const added = terms ? problems.map((one) => ({ ...one, ...terms, reason: withoutSecrets(terms.reason) })) : [];
  const { accepted } = await changeSite(address, (site) => {
    if (!site) throw new UsageError(`The site ${address} has not been added here.`);
    return {
      ...site,
      accepted: [...site.accepted.filter((one) => !keys.has(problemKey(one)) && one.until >= today()), ...added],
    };
  });
  return accepted;
}
