// Invented visits as the rows of Monitor's entities, for the tests and the benchmark.

/** @typedef {import('../../app/sources/monitor/visit').Visit} Visit */

const guid = (/** @type {number} */ kind, /** @type {number} */ number) =>
  `0000000${kind}-0000-4000-8000-${String(number).padStart(12, '0')}`;
const iso = (/** @type {number | null} */ ms) => (ms === null ? null : new Date(ms).toISOString());
const spans = /** @type {const} */ ([
  ['hdx', 'Hdx'],
  ['profile', 'ProfileLoad'],
  ['group-policy', 'Gpo'],
  ['logon-scripts', 'LogOnScripts'],
  ['interactive', 'Interactive'],
]);

/** @param {Visit} visit */
function connectionOf({
  kind,
  session,
  atMs,
  endMs,
  client,
  clientAddress,
  clientVersion,
  gateway,
  storefront,
  phases,
}) {
  return {
    ...{ SessionKey: session, IsReconnect: kind === 'reconnect', Protocol: 'HDX', BrokeringDate: iso(atMs) },
    ...{ EstablishmentDate: kind === 'failure' ? null : iso(atMs + 500), DisconnectDate: iso(endMs) },
    ...{ ClientName: client, ClientAddress: clientAddress, ClientVersion: clientVersion },
    ...{ ConnectedViaIPAddress: gateway || clientAddress, LaunchedViaHostName: storefront },
    ...{ BrokeringDuration: phases?.brokering ?? null, AuthenticationDuration: phases?.authentication ?? null },
    ...Object.fromEntries(
      spans.flatMap(([phase, name]) => {
        const ms = phases?.[phase] ?? null;
        return [
          [`${name}StartDate`, iso(phases && atMs + 1000)],
          [`${name}EndDate`, iso(ms === null ? null : atMs + 1000 + ms)],
        ];
      }),
    ),
  };
}

/** @param {Visit[]} visits */
export function monitorRows(visits) {
  /** @type {Record<string, Record<string, unknown>[]>} */
  const sets = {
    Users: [],
    DesktopGroups: [],
    Catalogs: [],
    Machines: [],
    Sessions: [],
    Connections: [],
    ConnectionFailureLogs: [],
    MachineFailureLogs: [],
    SessionMetrics: [],
  };
  const known = new Map();
  /** @type {(set: string, row: Record<string, unknown>) => Record<string, unknown>} */
  function add(set, row) {
    const rows = sets[set] ?? [];
    const isGuid = ['DesktopGroups', 'Catalogs', 'Machines'].indexOf(set);
    const whole =
      set === 'Sessions' ? row : { Id: isGuid < 0 ? rows.length + 1 : guid(isGuid + 1, rows.length), ...row };
    rows.push(whole);
    return whole;
  }
  /** @type {(set: string, key: unknown, make: () => Record<string, unknown>) => Record<string, unknown>} */
  const once = (set, key, make) => known.get(set + key) ?? known.set(set + key, add(set, make())).get(set + key);

  for (const visit of visits) {
    const { kind, session, atMs, endMs, user, machine, phases, roundTripMs } = visit;
    const [Domain, UserName] = String(user).split('\\');
    const UserId = once('Users', user, () => ({
      Domain,
      UserName,
      Upn: `${UserName}@example.com`,
      FullName: `Test O'Person ${UserName?.slice(4)}`,
    })).Id;
    const MachineId = once('Machines', machine?.name, () => ({
      ...{
        DnsName: machine?.name,
        HostingServerName: machine?.hypervisor,
        AgentVersion: machine?.version,
        PoweredOnDate: iso(machine?.restartedAtMs ?? null),
      },
      DesktopGroupId: once('DesktopGroups', machine?.group, () => ({ Name: machine?.group })).Id,
      CatalogId: once('Catalogs', machine?.catalog, () => ({ Name: machine?.catalog })).Id,
    })).Id;
    const own = { SessionKey: session, UserId, MachineId };
    once('Sessions', session, () => ({ ...own, StartDate: iso(atMs), LogOnDuration: phases?.total ?? null })).EndDate =
      iso(endMs ?? atMs);
    add('Connections', connectionOf(visit));
    if (roundTripMs)
      for (const off of [-2, 2])
        add('SessionMetrics', {
          SessionId: session,
          CollectedDate: iso(atMs + 60_000 * (3 + off)),
          IcaRttMS: roundTripMs + off,
        });
    // One failure can have several rows, of which one may say that there was none.
    if (kind === 'failure')
      for (const code of [1, 4, 4])
        add('ConnectionFailureLogs', {
          ...own,
          FailureDate: iso(atMs + 1000 * code),
          ConnectionFailureEnumValue: code,
        });
  }
  return sets;
}
