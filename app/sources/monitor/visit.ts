// One connection to a session, or one try at it.

export const phaseNames = {
  total: 'Whole logon',
  brokering: 'Brokering',
  'vm-start': 'VM start',
  hdx: 'HDX connection',
  authentication: 'Authentication',
  'group-policy': 'Group Policy',
  'logon-scripts': 'Logon scripts',
  profile: 'Profile load',
  interactive: 'Interactive session',
} as const;
export type Phase = keyof typeof phaseNames;
export const phases = Object.keys(phaseNames) as Phase[];

/** In ms. They overlap, so they do not add up to the total. Null is not known, and never 0. */
export type Phases = Record<Phase, number | null>;

export interface Machine {
  name: string;
  hypervisor: string | null;
  groupId: string | number | null;
  group: string | null;
  catalog: string | null;
  version: string | null;
  isDeleted?: boolean;
  /** When it last started or shut down. */
  restartedAtMs: number | null;
}

export interface Visit {
  /** An `untimed` one opened a session for which Monitor has no logon time. */
  kind: 'logon' | 'untimed' | 'reconnect' | 'failure';
  session: string | null;
  atMs: number;
  /** Null while it is connected. */
  endMs: number | null;
  end: 'logoff' | 'disconnect' | 'drop' | null;
  user: string | null;
  machine: Machine | null;
  client: string | null;
  clientAddress: string | null;
  clientVersion: string | null;
  /** Empty where the client came straight to the VDA. */
  gateway: string | null;
  storefront: string | null;
  /** Of a logon. */
  phases: Phases | null;
  /** Of a failure. */
  reason: string | null;
  /** The session's mean, on its first connection. */
  roundTripMs: number | null;
}

export type Logon = Visit & { phases: Phases & { total: number } };
export const isLogon = (visit: Visit): visit is Logon => visit.kind === 'logon';

export const blankVisit = (kind: Visit['kind'], atMs: number): Visit => ({
  kind,
  session: null,
  atMs,
  endMs: null,
  end: null,
  user: null,
  machine: null,
  client: null,
  clientAddress: null,
  clientVersion: null,
  gateway: null,
  storefront: null,
  phases: null,
  reason: null,
  roundTripMs: null,
});

export interface Outage {
  machine: Machine | null;
  atMs: number;
  endMs: number | null;
  fault: string;
}
