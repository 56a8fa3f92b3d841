import { tellsOf } from '../../core/evidence/failure';
import { isUrl, parseHostAddress } from '../../core/evidence/host-address';
import { offIn } from '../../core/evidence/roster';
import type { KnownProblem } from '../../core/judging/review';
import type { Connection, RequestOf, StoredSite } from '../../engine/api';
import { clearNotice, notify, remember, useApp } from './app-state';
import { askConnection } from './connection';
import { call } from './engine';
import { changeSettings } from './rejudge';
import { keepRun, openPaths, showResult } from './results';
import { alone, withProgress } from './run-stage';

type SiteChoice = Pick<StoredSite, 'address' | 'parameters'>;

const sites = (): StoredSite[] => useApp.getState().stored.sites;

export const siteName = ({ address, roster }: StoredSite): string => roster.name ?? address;
export const shellHostsOf = ({ address }: SiteChoice): string[] =>
  !isUrl(address) && parseHostAddress(address).transport === 'winrm' ? [address] : [];
export const accountsOf = ({ parameters }: SiteChoice): string[] => (parameters.account ? [parameters.account] : []);

/** The engine writes this file itself. */
async function reloadSites(): Promise<void> {
  const { stored: now } = await call('loadStored', undefined);
  useApp.setState(({ stored }) => ({ stored: { ...stored, sites: now.sites } }));
}

async function read(site: SiteChoice, connection: Connection): Promise<boolean> {
  const { address, parameters } = site;
  const { cancelled } = await withProgress(`Reading ${address}`, () =>
    call('addSite', { address, parameters, ...connection }),
  );
  await reloadSites();
  return !cancelled;
}

/** Adds a site, or reads its machines again. Falsy if the admin backs out. */
export const addSite = (site: SiteChoice): Promise<boolean | null> =>
  alone(async () => {
    const connection = await askConnection(shellHostsOf(site), accountsOf(site), true);
    return connection && read(site, connection);
  });

export function removeSite(site: StoredSite): void {
  const others = (): StoredSite[] => sites().filter(({ address }) => address !== site.address);
  remember('sites', others());
  notify('success', `Removed ${siteName(site)}.`, () => {
    remember('sites', [...others(), site]);
    clearNotice();
  });
}

export async function checkSite(site: StoredSite): Promise<void> {
  const checked = await alone(async () => {
    const connection = await askConnection(shellHostsOf(site), accountsOf(site), true);
    return (
      connection && withProgress('Morning check', () => call('checkSite', { address: site.address, ...connection }))
    );
  });
  if (!checked) return;
  showResult(checked.result);
  await Promise.all([keepRun(checked.result), reloadSites()]);
}

export async function openLastCheck({ lastCheck }: StoredSite): Promise<void> {
  const run = (await call('listRuns', undefined)).findLast(({ createdAt }) => createdAt === lastCheck?.at);
  if (!run) throw new Error('That check is no longer in History.');
  await openPaths([run.path]);
}

/** Autoscale starts and stops machines all day. */
const freshMs = 300_000;
const isFresh = ({ roster }: StoredSite): boolean => Date.now() - Date.parse(roster.readAt) < freshMs;

/** The sites of these hosts whose states are too old to go by. */
export function staleSites(hosts: string[]): StoredSite[] {
  const named = new Set(hosts);
  return sites().filter((site) => !isFresh(site) && site.roster.machines.some(({ address }) => named.has(address)));
}

/** Reads these sites again first. Where one cannot be read, none of its machines counts as off. Null if the run is to stop. */
export async function machinesOff(stale: StoredSite[], connection: Connection): Promise<string[] | null> {
  // The run itself would try a refused password a second time.
  const goOn = (error: Error): Promise<never> | true =>
    tellsOf(error.message, 'credentials') || tellsOf(error.message, 'cancelled') ? Promise.reject(error) : true;
  for (const site of stale) if (!(await read(site, connection).catch(goOn))) return null;
  return sites()
    .filter(isFresh)
    .flatMap(({ roster }) => offIn(roster));
}

/** Without `terms`, it takes the acceptance back. A check of that site that is on show is judged again. */
export async function accept(
  address: string,
  problem: KnownProblem,
  terms: RequestOf<'acceptProblems'>['terms'],
): Promise<void> {
  const accepted = await call('acceptProblems', { address, problems: [problem], terms });
  await reloadSites();
  const review = useApp.getState().shown?.result.settings.review;
  if (review?.site === address) await changeSettings({ review: { ...review, accepted } });
}
