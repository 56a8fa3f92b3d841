import { groupBy } from '../../core/collections';
import { withPort } from '../../core/evidence/host-address';
import { unlessUnread, unreadOf } from '../../core/evidence/unread';
import { note, ok } from '../../core/judging/basis';
import type { Judgement } from '../../core/judging/diagnostic';
import type { Conclusion, FindingDraft } from '../../core/report/finding';
import {
  address,
  count,
  durationMs,
  freeText,
  host,
  identifier,
  joined,
  listed,
  path,
  product,
  say,
  term,
  user,
} from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import type { Phrase } from '../../core/report/value';
import { headings, type TableView } from '../../core/report/view';
import type { PathFacts, TriedServer } from '../../sources/user-paths/source';
import { correctPath, findingId, remedyCall } from './remedies';

const stateNames = {
  'no-such-name': 'No such name',
  silent: 'Resolves but silent',
  refused: 'Refused',
  answers: 'Answers',
  unknown: 'Not tried',
};
type State = keyof typeof stateNames;
type Use = PathFacts['paths'][number];

interface Server {
  name: string;
  state: State;
  tried: TriedServer | undefined;
  uses: [Use, ...Use[]];
}

/** Nothing comes back from the server itself in either case: the second is the network giving up on it. */
const silentAddresses = (tried: TriedServer | undefined): string[] =>
  (tried?.addresses ?? []).flatMap(({ address: text, error }) =>
    /^(TimedOut|Host(Unreachable|Down))$/.test(error) ? [text] : [],
  );

function stateOf(tried: TriedServer | undefined): State {
  const errors = tried?.addresses.map(({ error }) => error) ?? [];
  if (/^(HostNotFound|NoData|InvalidArgument)$/.test(tried?.lookupError ?? '')) return 'no-such-name';
  if (errors.includes('')) return 'answers';
  if (silentAddresses(tried).length > 0) return 'silent';
  return errors.includes('ConnectionRefused') ? 'refused' : 'unknown';
}

function usersOf({ users, userCount }: Use): Phrase {
  const more = userCount > 3 ? say` and ${count(userCount - 3)} more` : [];
  return more.length > 0 ? say`${joined(users.slice(0, 3).map(user), ', ')}${more}` : listed(users.map(user));
}

const useWords = (use: Use): Phrase => say`${product(use.setting)}${use.userCount > 0 ? say` of ${usersOf(use)}` : []}`;

function whyUntried({ name, tried }: Server, { servers }: PathFacts): [reason: Phrase, nextStep: string] {
  if (!servers)
    return [
      ['PowerShell there is in Constrained Language Mode, which has no sockets.'],
      'Run the probe from another host on that network, or capture the logon with pktmon.',
    ];
  if (!tried) return [say`The name ${host(name)} holds a variable.`, 'Give the real path in the parameter paths.'];
  if (tried.lookupError)
    return [
      say`DNS gave no answer (${product(tried.lookupError)}).`,
      'Check the host’s DNS servers, and run the probe again.',
    ];
  return [
    say`The host could not send to it (${product(tried.addresses[0]?.error ?? 'no address')}).`,
    'Check the host’s routes and its own firewall.',
  ];
}

/** The host's domain or one above it. DNS need not know a domain's short name. */
function isNamespace({ name, state }: Server, domain: string): boolean {
  if (name.includes('.')) return state === 'answers' && `.${domain}`.endsWith(`.${name}`);
  return (state === 'answers' || state === 'no-such-name') && domain.split('.').includes(name);
}

function verdictOf(server: Server, facts: PathFacts): Conclusion {
  const { name, state, tried, uses } = server;
  const [port, brief, silent] = [identifier(facts.port), [stateNames[state]], silentAddresses(tried)];
  const named = say`${host(name)}, in ${listed(uses.map(useWords), 3)},`;
  const problem = { outcome: 'problem', severity: 'warning', brief, remedy: remedyCall(correctPath) } as const;
  if (state === 'silent')
    return {
      ...problem,
      severity: 'critical',
      title: say`${named} resolves in DNS, but does not answer on port ${port}`,
      reason: say`Nothing came back from ${listed(silent.map(address))}. A logon waits 21 s for each such connection, and logs nothing.`,
    };
  if (isNamespace(server, facts.domain)) {
    return {
      outcome: 'unknown',
      brief: ['DFS'],
      title: say`${named} is a DFS namespace, whose targets were not tried`,
      reason: ['It names a domain, which says nothing of the server behind each folder.'],
      nextStep: ['Give the targets from Get-DfsnFolderTarget as paths, or capture the logon with pktmon.'],
    };
  }
  if (state === 'no-such-name')
    return {
      ...problem,
      title: say`${named} has no address in DNS`,
      reason: ['This fails quickly, so it costs a logon little time, but the path does not work.'],
    };
  if (state === 'refused')
    return {
      ...problem,
      title: say`${named} refuses port ${port}`,
      reason: ['The machine is up, and shares no files. This fails quickly, but the path does not work.'],
    };
  if (state === 'answers') {
    const title = say`${named} answers on port ${port}`;
    const reason = say`Its other address, ${listed(silent.map(address))}, does not answer, and may be a stale DNS record.`;
    return silent.length > 0
      ? { ...note, brief, title, reason }
      : { ...ok({ count: 1, noun: 'connection' }), brief, title };
  }
  const [reason, nextStep] = whyUntried(server, facts);
  return { outcome: 'unknown', brief, title: say`${named} could not be tried`, reason, nextStep: [nextStep] };
}

function serverFinding(server: Server, facts: PathFacts): FindingDraft {
  const { name, state, tried } = server;
  const [at = name] = state === 'silent' ? silentAddresses(tried) : [];
  const id = state === 'no-such-name' || state === 'refused' ? 'missing-server' : findingId;
  // Only the host's domain tells a DFS namespace from a server.
  const unread = state === 'answers' || state === 'no-such-name' ? unreadOf(facts, 'The DNS domain') : [];
  return unlessUnread(unread, {
    id,
    subject: address(withPort(at, facts.port)),
    check: [host(name)],
    ...verdictOf(server, facts),
  });
}

const unreadWords: Record<'directory' | 'user' | 'folders', [check: string, reason: string, nextStep: string]> = {
  directory: [
    'The user’s home and profile paths',
    'The directory could not be asked. A remote session cannot usually make this second hop, which says nothing of any file server.',
    'Export the user with Get-ADUser -Properties HomeDirectory, ProfilePath to CSV and give that as the list, or run an offline collector on the host.',
  ],
  user: [
    'The user’s home and profile paths',
    'The host’s domain has no such user.',
    'Check the name. For a user of another domain, give the paths or a CSV export.',
  ],
  folders: [
    'The user’s redirected folders',
    'Their hive is not loaded on this host.',
    'Run the probe while the user is logged on there.',
  ],
};

function userFindings({ what, reason }: NonNullable<PathFacts['unread']>[number]): FindingDraft[] {
  if (what !== 'directory' && what !== 'user' && what !== 'folders') return [];
  const [check, cause, nextStep] = unreadWords[what];
  return [
    {
      id: 'user-paths',
      subject: term(what),
      check: [check],
      outcome: 'unknown',
      brief: ['Not read'],
      title: [`${check} could not be read`],
      reason: reason ? say`${[cause]} Windows said: ${freeText(reason)}` : [cause],
      nextStep: [nextStep],
    },
  ];
}

function pathTable(servers: Server[]): TableView {
  const order = Object.keys(stateNames);
  return {
    type: 'table',
    title: ['Paths'],
    columns: headings('Server', 'State', 'Addresses', 'Connected in', 'Setting', 'Path', 'Users'),
    rows: servers
      .toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state))
      .flatMap(({ name, state, tried, uses }) => {
        const connected = tried?.addresses.find(({ error }) => error === '');
        const addresses = joined(tried?.addresses.map((one) => address(one.address)) ?? [], ', ');
        return uses.map((use) => [
          [host(name)],
          [stateNames[state]],
          addresses,
          connected ? [durationMs(connected.durationMs)] : [],
          [product(use.setting)],
          [path(use.path)],
          usersOf(use),
        ]);
      }),
  };
}

const noPaths: FindingDraft = {
  id: findingId,
  check: ['File servers'],
  outcome: 'not-applicable',
  brief: ['No paths'],
  title: ['No path on a file server was found to try'],
  nextStep: ['Name a user, or give paths or a CSV export of users.'],
};

export function judgePaths(facts: PathFacts): Required<Judgement> {
  const servers = [...groupBy(facts.paths, ({ server }) => server.toLowerCase())].map(([name, uses]): Server => {
    const tried = facts.servers?.find((one) => one.name.toLowerCase() === name);
    return { name, state: stateOf(tried), tried, uses };
  });
  const unlisted = unreadOf(facts, 'The paths in the registry');
  return {
    readings: servers.map(({ name, state }) =>
      exactReading({ id: 'server.state', label: host(name), name: say`Server ${host(name)}` }, term(state)),
    ),
    findings: [
      ...servers.map((server) => serverFinding(server, facts)),
      ...(servers.length === 0 || unlisted.length > 0 ? [unlessUnread(unlisted, noPaths)] : []),
      ...(facts.unread ?? []).flatMap(userFindings),
    ],
    views: [pathTable(servers)],
  };
}
