// An invented site, for samples and tests.

import type { Machine, Session, Site } from './facts';

const now = '2026-03-02T07:00:00.000Z';

export const exampleMachine = (name: string, changes: Partial<Machine> = {}): Machine => ({
  name: `${name}.example.com`,
  group: 'Office',
  catalog: 'Server 2022',
  tags: [],
  version: '2402.0.100.629',
  os: 'Windows 2022',
  hypervisorHost: null,
  registration: 'Registered',
  power: 'On',
  fault: 'None',
  summary: 'InUse',
  logonMode: 'LogonEnabled',
  sessionSupport: 'MultiSession',
  allocation: 'Random',
  inMaintenance: false,
  maintenanceReason: 'None',
  hasOldImage: false,
  loadIndex: 3000,
  sessionCount: 4,
  deregistrationReason: 'AgentShutdown',
  deregisteredAt: '2026-03-01T20:00:00.000Z',
  hostingChangedAt: null,
  ...changes,
});

const idle = { registration: 'Unregistered', loadIndex: 0, sessionCount: 0 };
export const switchedOff: Partial<Machine> = { ...idle, power: 'Off', summary: 'Off' };
export const lostContact: Partial<Machine> = { ...idle, summary: 'Unregistered', deregistrationReason: 'ContactLost' };

export const exampleSession = (name: string, changes: Partial<Session> = {}): Session => ({
  user: `EXAMPLE\\${name}`,
  machine: 'vda001.example.com',
  state: 'Active',
  changedAt: '2026-03-02T06:55:00.000Z',
  isHidden: false,
  isLoggingOn: false,
  launchedBy: null,
  ...changes,
});

export function exampleSite(machines: Machine[], changes: Partial<Site> = {}): Site {
  const names = new Set(machines.flatMap(({ group }) => group || []));
  const registeredCount = machines.filter(({ registration }) => registration === 'Registered').length;
  return {
    name: 'Sample site',
    account: 'EXAMPLE\\reader',
    earliest: now,
    latest: now,
    database: 'OK',
    licence: { isInGrace: false, graceHoursLeft: null },
    machines,
    sessions: [exampleSession('user1')],
    groups: [...names].map((name) => ({
      name,
      isEnabled: true,
      hasAutoscale: true,
      inMaintenance: false,
      machineCount: machines.filter(({ group }) => group === name).length,
    })),
    catalogs: [...new Set(machines.flatMap(({ catalog }) => catalog ?? []))].map((name) => ({
      name,
      provisioning: 'MCS',
      pvsServer: null,
    })),
    controllers: [
      {
        name: 'ddc01.example.com',
        state: 'Active',
        version: '7.41.100.0',
        registeredCount,
        licenceServerState: 'OK',
        graceState: 'NotActive',
        activation: null,
        activationEndsAt: null,
      },
    ],
    hypervisors: [{ name: 'Cluster 1', state: 'On' }],
    changes: [],
    unread: [],
    ...changes,
  };
}
