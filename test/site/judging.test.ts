import { expect, test } from 'vitest';
import { evidenceOf, hostEvidenceOf } from '../../app/core/evidence/evidence';
import { reportJson } from '../../app/core/report-views/report-json';
import { snapshotOf } from '../../app/engine/judging';
import { exampleMachine, exampleSession, exampleSite, lostContact, switchedOff } from '../../app/sources/site/example';
import { readContent } from '../support/read';

const raisedIn = ({ findings }) =>
  findings
    .filter(({ outcome }) => ['problem', 'unknown'].includes(outcome))
    .map(({ id, outcome }) => `${id}${outcome === 'unknown' ? '?' : ''}`);
async function raisedBy(machines, changes) {
  const site = exampleSite(
    machines.map((one, i) => exampleMachine(`vda${i}`, one)),
    changes,
  );
  const gathered = [hostEvidenceOf({ name: 'ddc' }, [evidenceOf('site', [site])])];
  return raisedIn(reportJson((await snapshotOf(gathered, { parameters: {}, thresholds: {} })).report, []));
}
const pooled = { sessionSupport: 'SingleSession', loadIndex: null, sessionCount: 1 };

test.each([
  [[{}, { ...lostContact, power: 'Unmanaged' }], ['machine-unregistered']],
  [[{}, { ...lostContact, power: 'ANewState' }], ['machine-unregistered']],
  [[{}, { ...lostContact, inMaintenance: true }], []],
  [[{}, { ...lostContact, group: '' }], []],
  [[{}, { ...lostContact, power: 'TurningOn' }], []],
  [[{}, { ...lostContact, deregistrationReason: 'AgentShutdown', deregisteredAt: '2026-03-02T06:57:00Z' }], []],
  [[{}, { ...lostContact, deregistrationReason: 'AgentShutdown' }], ['machine-unregistered']],
  [[{}, { ...switchedOff, inMaintenance: true, maintenanceReason: 'MaxFailedRegistrations' }], ['machine-fault']],
  [[{}, { fault: 'ANewFault' }], ['machine-fault']],
  [[switchedOff], []],
  [[{ ...lostContact, deregistrationReason: 'AgentShutdown', hostingChangedAt: '2026-03-02T06:58:00Z' }], []],
  [[{ inMaintenance: true }, { logonMode: 'LogonDisabled' }], ['group-no-capacity']],
  [[{ loadIndex: 10_000 }], ['group-no-capacity', 'machine-load']],
  [[{ loadIndex: 9000 }], ['machine-load']],
  [[pooled], ['group-no-capacity']],
  [[{ ...pooled, allocation: 'Permanent' }], []],
  [[], ['group-no-capacity?', 'machine-unregistered?']],
])('machines %j raise %j', async (machines, raised) => {
  expect(await raisedBy(machines)).toEqual(raised);
});

test('without Autoscale, a multi-session group whose machines are all off cannot accept sessions', async () => {
  const groups = [{ name: 'Office', isEnabled: true, hasAutoscale: false, inMaintenance: false, machineCount: 1 }];
  expect(await raisedBy([switchedOff], { groups })).toEqual(['group-no-capacity']);
});

test.each([
  [[switchedOff], ['group-no-capacity?']],
  [[{ ...switchedOff, sessionSupport: null }], ['group-no-capacity?']],
  [[switchedOff, { inMaintenance: true }], ['group-no-capacity?']],
  [[{ ...switchedOff, sessionSupport: 'SingleSession' }], []],
  [[switchedOff, {}], []],
  [[{}, switchedOff], []],
])('where Autoscale is not known, machines %j raise %j', async (machines, raised) => {
  const groups = [{ name: 'Office', isEnabled: true, hasAutoscale: null, inMaintenance: false, machineCount: null }];
  expect(await raisedBy(machines, { groups })).toEqual(raised);
});

const controllerWith = (changes) => ({ controllers: [{ ...exampleSite([]).controllers[0], ...changes }] });
const sessionWith = (changes) => ({ sessions: [exampleSession('a', changes)] });

test.each([
  [sessionWith({ isLoggingOn: true }), []],
  [sessionWith({ isLoggingOn: true, changedAt: '2026-03-02T06:00:00Z' }), ['stuck-session']],
  [sessionWith({ state: 'Connected', user: null, changedAt: '2026-03-02T06:00:00Z' }), ['stuck-session']],
  [sessionWith({ state: 'Disconnected', changedAt: '2026-02-02T06:00:00Z' }), []],
  [sessionWith({ isLoggingOn: true, changedAt: null }), ['stuck-session?']],
  [controllerWith({ state: 'Failed' }), ['controller-state']],
  [controllerWith({ graceState: 'Expired' }), ['licence-grace']],
  [controllerWith({ licenceServerState: 'NotConnected' }), ['licence-state']],
  [controllerWith({ activation: 'Activated', activationEndsAt: '2026-03-07T00:00:00Z' }), ['licence-state']],
  [controllerWith({ activation: 'Activated', activationEndsAt: '2026-03-27T00:00:00Z' }), []],
  [controllerWith({ registeredCount: 400 }), ['machine-unregistered?']],
  [{ licence: { isInGrace: true, graceHoursLeft: 100 } }, ['licence-grace']],
  [controllerWith({ activation: 'NotActivated' }), ['licence-state']],
  [{ hypervisors: [{ name: 'a', state: null }] }, ['hypervisor-connection?']],
  [{ database: 'DBNotFound' }, ['site-database']],
  [{ hypervisors: [{ name: 'a', state: 'Unavailable' }] }, ['hypervisor-connection']],
])('a site with %j raises %j', async (changes, raised) => {
  expect(await raisedBy([{}], changes)).toEqual(raised);
});

test.each([
  [
    'DNSName;DesktopGroupName;RegistrationState;PowerState;InMaintenanceMode\na;G;registered;on;FALSE\nb;G;UNREGISTERED;OFF;FALSE\n',
    [],
  ],
  [
    'MachineName,DesktopGroupName,SummaryState,InMaintenanceMode\nD\\a,G,InUse,False\nD\\b,G,Unregistered,False\n',
    ['machine-unregistered'],
  ],
  ['DNSName,RegistrationState\na,Registered\nb,Unregistered\n', ['group-no-capacity?', 'machine-unregistered?']],
  [
    '{"DNSName":"a","DesktopGroupName":"G","InMaintenanceMode":false,"RegistrationState":{"value":2,"Value":"Registered"}}',
    [],
  ],
])('the export %j raises %j', async (text, raised) => {
  const json = await readContent(text);
  expect([json.errors, raisedIn(json)]).toEqual([[], raised]);
});

test('a delivery group in two letter cases is one', async () => {
  const { valuesOf } = await readContent(
    'DNSName,DesktopGroupName,RegistrationState\na,Office,Registered\nb,OFFICE,Registered\n',
  );
  expect(valuesOf('site.machines')).toEqual({ Office: 2 });
});

test.each(['b,G,Unreg', 'b,G,Unregistered,O'])('an export that is cut at %j is not clear', async (end) => {
  const { verdict } = await readContent(
    `DNSName,DesktopGroupName,RegistrationState,PowerState,InMaintenanceMode\na,G,Registered,On,False\n${end}`,
  );
  expect(verdict).toBe('incomplete');
});

test.each(['9400', '"9,400"', '9.400', '9400.00', '9.40E+03'])(
  'the load index %s is 9,400, and a sum is no machine',
  async (load) => {
    const { headline, valuesOf } = await readContent(
      `DNSName,DesktopGroupName,RegistrationState,InMaintenanceMode,LoadIndex\na,G,Registered,False,${load}\nTotal,G,,,1\n`,
    );
    expect([headline, valuesOf('site.machines')]).toEqual(['a has a load index of 9,400.', { G: 1 }]);
  },
);
