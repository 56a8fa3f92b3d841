import { Command } from 'commander';
import { UsageError } from '../core/errors';
import { isUrl } from '../core/evidence/host-address';
import type { KnownProblem } from '../core/judging/review';
import { count, freeText, host, path, term } from '../core/report/phrase';
import type { Phrase } from '../core/report/value';
import type { TableView } from '../core/report/view';
import { headings } from '../core/report/view';
import { tableJson } from '../core/report-views/report-json';
import { asciiJson, oneLine } from '../core/sharing/inert';
import type { StoredSite } from '../engine/api';
import { changeStored } from '../engine/data-folder/store';
import { operations } from '../engine/operations';
import { findSite, storedSites } from '../engine/sites/sites';
import { cancelOnInterrupt, connectionOf } from './connection';
import type { ConnectionOptions, ReportOptions } from './options';
import { parameterOption, withConnectionOptions, withOutcomeOptions } from './options';
import { tableSection } from './report-text';
import { printAndStore, progressPrinter } from './run-and-print';
import { checkSave } from './save-option';

type SiteOptions = ReportOptions & ConnectionOptions;

/** With one site, it need not be named. */
async function addedSite(name: string | undefined): Promise<StoredSite> {
  const sites = await storedSites();
  const site = name === undefined ? sites.length === 1 && sites[0] : await findSite(name);
  if (site) return site;
  const known = sites.map(({ address }) => address).join(', ');
  throw new UsageError(
    known
      ? `Name one of the sites that have been added: ${known}.`
      : 'No site has been added. Run "jumpbench site add" with the name of a controller.',
  );
}

async function requestFor(name: string | undefined, options: SiteOptions) {
  const stored = name === undefined ? await addedSite(name) : await findSite(name);
  const address = stored?.address ?? String(name);
  const given = { ...stored?.parameters, ...options.param };
  // On premises, the one account of --user serves the REST API too.
  const account = given.account || (isUrl(address) && !given.customer && options.user);
  const connection = await connectionOf(options, account ? [account] : []);
  return {
    address,
    parameters: { ...options.param, ...(account && { account }) },
    thresholds: options.threshold,
    ...connection,
  };
}

export function morningCommand(): Command {
  const command = new Command('morning')
    .description('check a site and all that it leads to, and say what is new since the last check')
    .argument('[site]', 'a controller, or the https:// address of the REST API')
    .option('--json', 'print the result as JSON');
  return withConnectionOptions(withOutcomeOptions(command)).action(
    async (name: string | undefined, options: SiteOptions) => {
      await checkSave({ inputs: { all: {} } }, options);
      const request = await requestFor(name, options);
      const signal = cancelOnInterrupt();
      const snapshot = await operations.checkSite(request, { signal, onProgress: progressPrinter() });
      await printAndStore(snapshot, { ...options, keep: true }, null, signal.aborted);
    },
  );
}

function tablesOf(sites: StoredSite[]): TableView[] {
  const table = (title: string, columns: string[], rowsOf: (site: StoredSite) => Phrase[][]): TableView => ({
    type: 'table',
    title: [title],
    columns: headings('Site', ...columns),
    rows: sites.flatMap((site) => rowsOf(site).map((row) => [[host(site.address)], ...row])),
  });
  const named = ({ id, subject, origin }: KnownProblem): Phrase[] => [[term(id)], [term(subject ?? origin ?? '')]];
  return [
    table('Sites', ['Name', 'Machines', 'Seen as', 'Read at'], ({ roster: { name, machines, account, readAt } }) => [
      [[path(name ?? '')], [count(machines.length)], [term(account ?? '')], [term(readAt)]],
    ]),
    table('Parameters', ['Parameter', 'Value'], ({ parameters }) =>
      Object.entries(parameters).map((pair) => pair.map((text) => [term(text)])),
    ),
    table('Groups', ['Kind', 'Group', 'Machines'], ({ roster }) =>
      roster.groups.map(({ kind, name, members }) => [[kind], [path(name)], [count(members.length)]]),
    ),
    table('Problems of the last check', ['Finding', 'Subject', 'Problem'], ({ lastCheck }) =>
      (lastCheck?.problems ?? []).map((one) => [...named(one), [freeText(one.title)]]),
    ),
    table('Accepted', ['Finding', 'Subject', 'Until', 'Reason'], ({ accepted }) =>
      accepted.map((one) => [...named(one), [term(one.until)], [freeText(one.reason)]]),
    ),
  ];
}

function print(sites: StoredSite[], isJson: boolean | undefined): void {
  const tables = tablesOf(sites);
  const text = tables
    .flatMap((table) => tableSection(table))
    .join('\n')
    .trim();
  console.log(isJson ? asciiJson({ tables: tables.map(tableJson) }) : text || 'No site has been added.');
}

type Choice = { site?: string; reason: string; until: string };

/** A problem that has no subject goes by its host. */
function acceptCommand(name: string, description: string, isAccepting: boolean): Command {
  return new Command(name)
    .description(description)
    .argument('<finding>', 'its id, as "jumpbench site list" shows it')
    .argument('<subject>')
    .option('--site <site>', 'if there are several')
    .action(async (id: string, subject: string, options: Choice) => {
      const { address, lastCheck, accepted } = await addedSite(options.site);
      const problems = (isAccepting ? (lastCheck?.problems ?? []) : accepted).filter(
        (one) => one.id === id && (one.subject ?? one.origin)?.toLowerCase() === subject.toLowerCase(),
      );
      if (problems.length === 0)
        throw new UsageError(
          `${isAccepting ? 'The last check has' : 'The accepted problems have'} no ${id} of ${subject}. See "jumpbench site list".`,
        );
      await operations.acceptProblems({ address, problems, terms: isAccepting ? options : null });
      for (const { title } of problems)
        console.log(oneLine(`${isAccepting ? `Accepted until ${options.until}` : 'Open again'}: ${title}`));
    });
}

export function siteCommand(): Command {
  const commands = [
    withConnectionOptions(new Command('add'))
      .description('add a site, or read its machines again')
      .argument('<site>', 'a controller, or the https:// address of the REST API')
      .addOption(parameterOption())
      .action(async (name: string, options: SiteOptions) =>
        print([await operations.addSite(await requestFor(name, options), { signal: cancelOnInterrupt() })], false),
      ),
    new Command('list')
      .description('list the sites with their groups, problems and accepted problems')
      .option('--json', 'print the result as JSON')
      .action(async ({ json }: ReportOptions) => print(await storedSites(), json)),
    new Command('remove')
      .description('forget a site, and what was accepted in it')
      .argument('<site>')
      .action(async (name: string) => {
        const { address } = await addedSite(name);
        await changeStored('sites', (sites) => [sites.filter((one) => one.address !== address), null]);
        console.log(oneLine(`Removed ${address}.`));
      }),
    acceptCommand('accept', 'accept a problem of the last check, so that it stops failing the next ones', true)
      .requiredOption('--reason <text>', 'why it can wait')
      .requiredOption('--until <date>', 'the last day on which this holds, as 2027-01-31'),
    acceptCommand('reopen', 'reopen a problem that was accepted', false),
  ];
  const site = new Command('site').description('add and list sites, and accept their known problems');
  for (const command of commands) site.addCommand(command.exitOverride());
  return site;
}
