// The rows of Get-BrokerMachine and Get-BrokerSession, with whatever columns they have.

import { FileError } from '../../core/errors';
import { plainName } from '../../formats/csv/header';
import type { Machine, Session } from '../site/facts';

/** A column's text in one row. Null if there is no such column. */
export type Cell = (column: string) => string | null;

export const timeColumns = { machines: 'LastDeregistrationTime', sessions: 'SessionStateChangeTime' };
export type Listing = keyof typeof timeColumns;

export function listingWith(columns: string[]): Listing | null {
  const names = new Set(columns.map(plainName));
  const has = (...some: string[]): boolean => some.some((name) => names.has(plainName(name)));
  if (has('SessionState') && has('UserName', 'UserUPN', 'BrokeringUserName', 'Hidden', 'LogonInProgress'))
    return 'sessions';
  const isAboutBroker =
    has('RegistrationState', 'SummaryState', 'FaultState') ||
    (has('DesktopGroupName') && has('PowerState', 'InMaintenanceMode'));
  return isAboutBroker && has('DNSName', 'MachineName', 'HostedMachineName') ? 'machines' : null;
}

/** Those that decide a verdict, so that another letter case changes nothing. */
const spellings = new Map(
  `Registered Unregistered Initializing AgentError Off On Unmanaged Suspended TurningOn TurningOff Suspending Resuming None MaxCapacity LogonEnabled
  SingleSession MultiSession Random MaxFailedRegistrations Active Connected Disconnected PreparingNewSession Reconnecting Available InUse Preparing`
    .split(/\s+/)
    .map((word) => [word.toLowerCase(), word]),
);

function cellsOf(cell: Cell) {
  function state(column: string): string | null {
    const text = cell(column) ?? '';
    if (/^\d+$/.test(text))
      throw new FileError(
        `its ${column} is a number, and Citrix does not say what those stand for. Save it with Export-Csv, which writes the names`,
      );
    return spellings.get(text.toLowerCase()) ?? (text || null);
  }
  function flag(column: string): boolean | null {
    const text = cell(column) ?? '';
    // A spreadsheet saves these in its own language.
    return (
      /^(true|yes|1|wahr|vrai|waar|verdadero|vero)$/i.test(text) ||
      (/^(false|no|0|falsch|faux|onwaar|falso)$/i.test(text) ? false : null)
    );
  }
  function amount(column: string): number | null {
    // These are whole numbers, so a mark before three digits groups them.
    const text = cell(column)
      ?.replace(/[.,\s'’](?=\d{3}$)/, '')
      .replace(',', '.');
    return text && Number.isFinite(Number(text)) ? Number(text) : null;
  }
  return { state, flag, amount, machine: cell('DNSName') || cell('MachineName') || cell('HostedMachineName') || null };
}

export function machineIn(cell: Cell, deregisteredAt: string | null): Machine {
  const { state, flag, amount, machine } = cellsOf(cell);
  return {
    name: machine ?? '',
    group: cell('DesktopGroupName'),
    catalog: cell('CatalogName') || null,
    tags: null,
    version: cell('AgentVersion') || null,
    os: cell('OSType') || null,
    hypervisorHost: cell('HostingServerName') || null,
    registration: state('RegistrationState'),
    power: state('PowerState'),
    fault: state('FaultState'),
    summary: state('SummaryState'),
    logonMode: state('WindowsConnectionSetting'),
    sessionSupport: state('SessionSupport'),
    allocation: state('AllocationType'),
    inMaintenance: flag('InMaintenanceMode'),
    maintenanceReason: state('MaintenanceModeReason'),
    hasOldImage: flag('ImageOutOfDate'),
    loadIndex: amount('LoadIndex'),
    sessionCount: amount('SessionCount'),
    deregistrationReason: state('LastDeregistrationReason'),
    deregisteredAt,
    hostingChangedAt: null,
  };
}

export function sessionIn(cell: Cell, changedAt: string | null): Session {
  const { state, flag, machine } = cellsOf(cell);
  return {
    user: cell('UserName') || cell('UserUPN') || cell('BrokeringUserName') || null,
    machine,
    state: state('SessionState'),
    changedAt,
    isHidden: flag('Hidden'),
    isLoggingOn: flag('LogonInProgress'),
    launchedBy: cell('LaunchedViaHostName') || null,
  };
}

/** People add a sum, or a fence for a chat, under the last row. */
export const isMachine = ({ name }: Machine): boolean =>
  /^[\p{L}\d]/u.test(name) && !/^((grand )?total|sum)\b[^.\\-]*$/i.test(name);

/** A delivery group that is typed in another letter case is the same one. The first spelling stands. */
export function withGroupsAlike(machines: Machine[]): Machine[] {
  const keyOf = (group: string | null): string | undefined => group?.normalize().toLowerCase();
  const names = new Map(machines.toReversed().map(({ group }) => [keyOf(group), group]));
  return machines.map((machine) => ({ ...machine, group: names.get(keyOf(machine.group)) ?? null }));
}
