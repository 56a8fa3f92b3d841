// What is asked of Monitor's entities, and the visits that their rows come to.

import { groupBy } from '../../core/collections';
import type { Shape } from '../../formats/odata/query';
import type { Row } from './client';
import { failureName, faultName, isShutdown } from './codes';
import type { Machine, Outage, Phases, Visit } from './visit';
import { blankVisit } from './visit';

const spans = {
  'vm-start': 'VMStart',
  hdx: 'Hdx',
  'group-policy': 'Gpo',
  'logon-scripts': 'LogOnScripts',
  profile: 'ProfileLoad',
  interactive: 'Interactive',
};
const spanFields = Object.fromEntries(
  Object.entries(spans).map(([phase, name]) => [phase, [`${name}StartDate`, `${name}EndDate`]]),
) as Record<keyof typeof spans, [string, string]>;

const words = (text: string): string[] => text.split(/\s+/);
const named: Shape = { fields: ['Name'] };

export const userShape: Shape = { fields: words('Id UserName Domain Upn FullName') };

export const machineShape: Shape = {
  fields: words(
    'Id DnsName Name LifecycleState HostingServerName DesktopGroupId AgentVersion PoweredOnDate LastDeregisteredCode LastDeregisteredDate',
  ),
  links: { DesktopGroup: named, Catalog: named },
};

const connectionShape: Shape = {
  fields: [
    ...words(`IsReconnect Protocol ClientName ClientAddress ClientVersion ConnectedViaIPAddress LaunchedViaHostName BrokeringDate
      EstablishmentDate DisconnectDate LogOnStartDate BrokeringDuration AuthenticationDuration`),
    ...Object.values(spanFields).flat(),
  ],
};

export const sessionShape: Shape = {
  fields: words('SessionKey UserId MachineId StartDate EndDate LogOnDuration'),
  links: { Connections: connectionShape },
};

export const failureShape: Shape = {
  fields: words('SessionKey UserId MachineId FailureDate ConnectionFailureEnumValue'),
};
export const outageShape: Shape = { fields: words('MachineId FailureStartDate FailureEndDate FaultState') };

export const withMachine = (shape: Shape): Shape => ({ ...shape, links: { ...shape.links, Machine: machineShape } });

export const textIn = (value: unknown): string | null => (typeof value === 'string' && value !== '' ? value : null);
export const numberIn = (value: unknown): number | null => (typeof value === 'number' && value >= 0 ? value : null);
export const rowIn = (value: unknown): Row | null => (typeof value === 'object' ? (value as Row | null) : null);

/** Monitor's times are UTC, also where they do not say so. */
export function timeIn(value: unknown): number | null {
  if (typeof value !== 'string') return null;
  const utcMs = Date.parse(value.endsWith('Z') || /[+-]\d\d:\d\d$/.test(value) ? value : `${value}Z`);
  return utcMs > 0 ? utcMs : null;
}

export const accountIn = ({ Domain, UserName, Upn }: Row): string | null =>
  textIn(UserName) ? [Domain, UserName].filter(textIn).join('\\') : textIn(Upn);

export function machineIn(row: Row | null): Machine | null {
  const name = row && (textIn(row.DnsName) ?? textIn(row.Name)?.replace(/^.*\\/, ''));
  if (!row || !name) return null;
  const shutdownMs = isShutdown(numberIn(row.LastDeregisteredCode)) ? timeIn(row.LastDeregisteredDate) : null;
  return {
    name,
    hypervisor: textIn(row.HostingServerName),
    groupId: textIn(row.DesktopGroupId) ?? numberIn(row.DesktopGroupId),
    group: textIn(rowIn(row.DesktopGroup)?.Name),
    catalog: textIn(rowIn(row.Catalog)?.Name),
    version: textIn(row.AgentVersion),
    isDeleted: row.LifecycleState === 1,
    restartedAtMs: Math.max(timeIn(row.PoweredOnDate) ?? 0, shutdownMs ?? 0) || null,
  };
}

/** The user and the machine of a row, and one copy of a text that many rows have. */
export interface Names {
  userOf(row: Row): string | null;
  machineOf(row: Row): Machine | null;
  shared(text: unknown): string | null;
}

function phasesIn(connection: Row, total: number): Phases {
  function span(phase: keyof typeof spans): number | null {
    const [from, to] = spanFields[phase];
    const [startMs, endMs] = [timeIn(connection[from]), timeIn(connection[to])];
    return startMs === null || endMs === null ? null : numberIn(endMs - startMs);
  }
  return {
    total,
    brokering: numberIn(connection.BrokeringDuration),
    'vm-start': span('vm-start'),
    hdx: span('hdx'),
    authentication: numberIn(connection.AuthenticationDuration),
    'group-policy': span('group-policy'),
    'logon-scripts': span('logon-scripts'),
    profile: span('profile'),
    interactive: span('interactive'),
  };
}

/** Monitor does not say why a connection ended. One that the same client took up again this soon was not left on purpose. */
const dropMs = 300_000;

/** Rows of one session that lie this close are one failure. */
const sameFailureMs = 300_000;

/** Code 1 is no failure. */
export function failuresIn(rows: Row[], names: Names): Visit[] {
  const all = rows.flatMap((row): Visit[] => {
    const [atMs, reason] = [timeIn(row.FailureDate), failureName(numberIn(row.ConnectionFailureEnumValue))];
    if (atMs === null || reason === 'None') return [];
    return [
      {
        ...blankVisit('failure', atMs),
        session: textIn(row.SessionKey),
        user: names.userOf(row),
        machine: names.machineOf(row),
        reason,
      },
    ];
  });
  return [
    ...groupBy(
      all.sort((a, b) => a.atMs - b.atMs),
      (one) => one.session ?? one,
    ).values(),
  ].flatMap((own) => own.filter(({ atMs }, i) => atMs - (own[i - 1]?.atMs ?? 0) > sameFailureMs));
}

/** A connection that never came up is not given: its client goes to the session's `failures` instead. */
export function visitsIn(session: Row, failures: Visit[], names: Names): Visit[] {
  const [startMs, logoffMs, totalMs] = [
    timeIn(session.StartDate),
    timeIn(session.EndDate),
    numberIn(session.LogOnDuration) || null,
  ];
  if (startMs === null) return [];
  const given =
    Array.isArray(session.Connections) && session.Connections.length > 0 ? (session.Connections as Row[]) : [{}];
  const connections = given
    .filter(({ Protocol }) => !/^(rdp|console)$/i.test(String(Protocol)))
    .map((row) => ({
      row,
      atMs: timeIn(row.BrokeringDate) ?? timeIn(row.LogOnStartDate) ?? timeIn(row.EstablishmentDate) ?? startMs,
    }))
    .sort((a, b) => a.atMs - b.atMs);
  const opening = connections.find(({ row }) => row.IsReconnect !== true);

  const visits = connections.flatMap((connection): Visit[] => {
    const { row, atMs } = connection;
    const [clientAddress, via] = [names.shared(row.ClientAddress), names.shared(row.ConnectedViaIPAddress)];
    const client = {
      client: names.shared(row.ClientName),
      clientAddress,
      clientVersion: names.shared(row.ClientVersion),
      gateway: via !== null && via === clientAddress ? '' : via,
      storefront: names.shared(row.LaunchedViaHostName),
    };
    const isTimed = connection === opening && totalMs !== null;
    const mayHaveFailed = !isTimed && (connections.length === 1 || !row.EstablishmentDate);
    const failure = mayHaveFailed && failures.toSorted((a, b) => Math.abs(a.atMs - atMs) - Math.abs(b.atMs - atMs))[0];
    if (failure) {
      Object.assign(failure, client);
      return [];
    }
    const disconnectMs = timeIn(row.DisconnectDate);
    const isLeft = disconnectMs !== null && (logoffMs ?? Infinity) - disconnectMs > 60_000;
    const visit = Object.assign(
      blankVisit(isTimed ? 'logon' : connection === opening ? 'untimed' : 'reconnect', atMs),
      client,
    );
    visit.session = textIn(session.SessionKey);
    visit.endMs = disconnectMs ?? logoffMs;
    visit.end = isLeft ? 'disconnect' : logoffMs === null ? null : 'logoff';
    visit.user = names.userOf(session);
    visit.machine = names.machineOf(session);
    visit.phases = isTimed ? phasesIn(row, totalMs) : null;
    return [visit];
  });
  for (const [i, visit] of visits.entries()) {
    const next = visits[i + 1];
    if (
      next &&
      visit.endMs !== null &&
      next.atMs - visit.endMs < dropMs &&
      next.client === visit.client &&
      visit.end === 'disconnect'
    )
      visit.end = 'drop';
  }
  return visits;
}

export const outagesIn = (rows: Row[], names: Names): Outage[] =>
  rows.flatMap((row) => {
    const [atMs, fault] = [timeIn(row.FailureStartDate), faultName(numberIn(row.FaultState))];
    return atMs === null || fault === 'None' || names.machineOf(row)?.isDeleted
      ? []
      : { machine: names.machineOf(row), atMs, endMs: timeIn(row.FailureEndDate), fault };
  });
