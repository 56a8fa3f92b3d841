import { Command } from 'commander';
import { uniqueBy } from '../core/collections';
import { UsageError } from '../core/errors';
import { isUrl } from '../core/evidence/host-address';
import { deliveredIn, offIn } from '../core/evidence/roster';
import { wasRefused } from '../core/report/report';
import { oneLine } from '../core/sharing/inert';
import type { HostEntry, RunRequest } from '../engine/api';
import { peekStored } from '../engine/data-folder/store';
import { operations } from '../engine/operations';
import { collectors } from '../engine/registry';
import { siteRequestSchema } from '../engine/sites/rounds';
import { findSite, readRoster } from '../engine/sites/sites';
import { morningParameters } from '../wizards/morning/visits';
import { connectionOf } from './connection';
import {
  assignment,
  type ConnectionOptions,
  type ReportOptions,
  repeated,
  withConnectionOptions,
  withReportOptions,
} from './options';
import { pipeHint } from './passwords';
import { runAndPrint } from './run-and-print';

type ListOption = 'host' | 'group' | `${'baseline' | 'candidate'}${'' | 'Host' | 'Group'}`;
type ProbeOptions = ReportOptions &
  ConnectionOptions &
  Partial<Record<ListOption, string[]>> & {
    hosts?: string;
    site?: string;
    groupUser?: Record<string, string>;
    yes?: true;
  };

async function hostsInFile(path: string, encoding: string | undefined): Promise<HostEntry[]> {
  const { hosts, rejected } = await operations.readHostList({ path, encoding });
  if (rejected[0]) throw new UsageError(`${path}, line ${rejected[0].line}: ${rejected[0].message}`);
  if (hosts.length === 0) throw new UsageError(`${path} lists no host.`);
  return hosts;
}

function members(groups: string[] = [], known: HostEntry[]): string[] {
  return groups.flatMap((name) => {
    const found = known.filter(({ group }) => group?.toLowerCase() === name.toLowerCase());
    if (found.length > 0) return found.map(({ address }) => address);
    const names = [...new Set(known.flatMap(({ group }) => group ?? []))];
    throw new UsageError(
      `There is no group "${name}". ${names.length > 0 ? `The groups are ${names.join(', ')}.` : 'Make groups in the window, or in a --hosts file.'}`,
    );
  });
}

/** The hosts whose groups the options can name. */
async function knownHosts({ hosts, encoding }: ProbeOptions): Promise<HostEntry[]> {
  return hosts === undefined ? peekStored('hosts') : hostsInFile(hosts, encoding);
}

function hostUsersOf(
  { groupUser = {} }: ProbeOptions,
  known: HostEntry[],
  inputs: RunRequest['inputs'],
): Record<string, string> {
  const users = new Map(
    Object.entries(groupUser).flatMap(([group, user]) =>
      members([group], known).map((host) => [host.toLowerCase(), user] as const),
    ),
  );
  const hosts = Object.values(inputs).flatMap(({ hosts = [] }) => hosts);
  return Object.fromEntries(hosts.map((host) => [host, users.get(host.toLowerCase())]).filter(([, user]) => user));
}

const groupsNamed = ({ group = [], baselineGroup = [], candidateGroup = [] }: ProbeOptions): string[] => [
  ...group,
  ...baselineGroup,
  ...candidateGroup,
];
const usesGroups = (options: ProbeOptions): boolean => groupsNamed(options).length > 0;

function inputsOf(options: ProbeOptions, known: HostEntry[], listed: string[]): RunRequest['inputs'] {
  const { host = [], group, baseline, baselineHost, baselineGroup, candidate, candidateHost, candidateGroup } = options;
  const unsided = [...host, ...(usesGroups(options) ? members(group, known) : listed)];

  if (![baseline, baselineHost, baselineGroup, candidate, candidateHost, candidateGroup].some(Boolean)) {
    return { all: { hosts: unsided.length > 0 ? unsided : ['local'] } };
  }
  if (unsided.length > 0)
    throw new UsageError('In a comparison every host needs a side: use the --baseline-… and --candidate-… options.');
  return {
    baseline: { hosts: [...(baselineHost ?? []), ...members(baselineGroup, known)], paths: baseline },
    candidate: { hosts: [...(candidateHost ?? []), ...members(candidateGroup, known)], paths: candidate },
  };
}

/** A group that the window's hosts lack may be one of a site that has been added. */
async function siteMeant(options: ProbeOptions): Promise<string | undefined> {
  const [name] = groupsNamed(options);
  if (options.site || options.hosts || !name) return options.site;
  const isNamed = (group: string | null): boolean => group?.toLowerCase() === name.toLowerCase();
  if ((await peekStored('hosts')).some(({ group }) => isNamed(group))) return undefined;
  const sites = (await peekStored('sites')).filter(({ roster }) => roster.groups.some((one) => isNamed(one.name)));
  if (sites.length > 1) throw new UsageError(`Several sites have a group "${name}". Name one with --site.`);
  return sites[0]?.address;
}

const picked = (given: Record<string, string>, isWanted: (name: string) => boolean): Record<string, string> =>
  Object.fromEntries(Object.entries(given).filter(([name]) => isWanted(name)));

const isOfSite = (name: string): boolean => name in morningParameters.shape;

async function probe(probes: string[], options: ProbeOptions): Promise<void> {
  const { user, host = [] } = options;
  const meant = await siteMeant(options);
  const stored = meant ? await findSite(meant) : undefined;
  const site = stored?.address ?? meant;
  if (site && options.hosts) throw new UsageError('Use --site or --hosts, not both.');
  if (site && user && options.param?.customer && !options.param.account)
    throw new UsageError('With --site, --user signs in to the machines. Give the client ID as --param account=….');
  const chosen = collectors.filter(({ id }) => probes.includes(id));
  const taken = chosen.flatMap(({ parameters }) => Object.keys(parameters.shape));
  // To a probe that signs in over HTTP, --user is the account.
  const isAccount =
    chosen.some(({ script, takesUrls }) => !script || (takesUrls && taken.includes('account') && host.some(isUrl))) ||
    (isUrl(site ?? '') && !stored?.parameters.account);
  // A site that was added knows its own account.
  const asHost = isAccount && host[0] && host.length === 1 ? await findSite(host[0]) : undefined;
  const own = picked(asHost?.parameters ?? {}, (name) => taken.includes(name) && isUrl(String(host[0])));
  const given: Record<string, string> = {
    ...own,
    ...(user && isAccount && !own.customer && { account: user }),
    ...options.param,
  };
  const connect = () =>
    connectionOf(
      options,
      [...Object.values(options.groupUser ?? {}), given.account ?? '', stored?.parameters.account ?? ''].filter(
        Boolean,
      ),
    );

  // Without a site, a mistake in the hosts is found before a password is asked for.
  const early = site ? await connect() : null;
  const roster = site
    ? await readRoster(siteRequestSchema.parse({ address: site, parameters: picked(given, isOfSite), ...early }), {})
    : null;
  const known =
    (roster && uniqueBy(roster.groups, ({ name }) => name.toLowerCase()))?.flatMap(({ name, members }) =>
      members.map((address) => ({ address, group: name })),
    ) ?? (await knownHosts(options));
  const listed = roster ? deliveredIn(roster) : options.hosts === undefined ? [] : known.map(({ address }) => address);
  if (roster && listed.length === 0)
    throw new UsageError(`This account sees no machine in a delivery group of ${site}.`);
  if (roster?.shortfall && !usesGroups(options))
    throw new UsageError(
      `This is not the whole site. ${roster.shortfall} Name a --group, or use an administrator with the scope All.`,
    );
  if (roster)
    console.error(oneLine(`The hosts are those of ${site}, as ${roster.account ?? 'this account'} may see them.`));
  const inputs = inputsOf(options, known, listed);
  const hostUsers = hostUsersOf(options, known, inputs);
  const connection = early ?? (await connect());
  const report = await runAndPrint(
    { probes, inputs, switchedOff: roster ? offIn(roster) : [], consent: options.yes, hostUsers, ...connection },
    { ...options, param: picked(given, (name) => !roster || !isOfSite(name) || taken.includes(name)) },
  );
  const hint = wasRefused(report) && pipeHint(options, connection.passwords ?? {});
  if (hint) console.error(`warning: ${hint}`);
}

export function probeCommand(): Command {
  const command = new Command('probe')
    .description('run probes on hosts and, given two sides, compare them')
    .argument('<probe...>', 'see "jumpbench list"')
    .option(
      '--host <host>',
      'local (the default), a name for WinRM, ssh://[user@]host[:port][/subsystem], or an HTTP address',
      repeated,
    )
    .option('--hosts <file>', 'a text or CSV file of hosts, perhaps with a group column')
    .option(
      '--site <controller>',
      'take the hosts from this site, with its delivery groups, catalogs, tags and images as groups',
    )
    .option('--group <name>', 'a group from --site or --hosts, or else from the window', repeated)
    .option('--group-user <group=name>', 'WinRM: sign in to this group’s hosts as this user', assignment(String));
  for (const side of ['baseline', 'candidate']) {
    command
      .option(`--${side}-host <host...>`, `hosts of the ${side}`)
      .option(`--${side}-group <name>`, `a group for the ${side}`, repeated)
      .option(`--${side} <path>`, `a snapshot or file for the ${side}`, repeated);
  }
  command.option('--yes', 'consent to probes that write or send load');
  return withReportOptions(withConnectionOptions(command)).action(probe);
}
