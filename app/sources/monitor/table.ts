import type { Column, TableKind, TableWriter } from '../../core/evidence/table';
import { interned } from '../../core/evidence/table';
import type { TextKind } from '../../core/report/value';
import type { Outage, Visit } from './visit';
import { blankVisit, phaseNames, phases } from './visit';

type Event = Omit<Visit, 'kind'> & { kind: string };

const text = (title: string, kind: TextKind, width: number, of: (event: Event) => string | null | undefined) => ({
  column: { title, kind, storage: 'text', width } satisfies Column,
  of,
});

const texts = {
  event: text('Event', 'term', 16, ({ kind }) => kind),
  user: text('User', 'user', 22, ({ user }) => user),
  machine: text('Machine', 'host', 26, ({ machine }) => machine?.name),
  reason: text('Reason', 'product', 22, ({ reason }) => reason),
  ended_by: text('Ended by', 'term', 11, ({ end }) => end),
  delivery_group: text('Delivery group', 'path', 20, ({ machine }) => machine?.group),
  catalog: text('Catalog', 'path', 20, ({ machine }) => machine?.catalog),
  hypervisor: text('Hypervisor host', 'host', 22, ({ machine }) => machine?.hypervisor),
  vda_version: text('VDA version', 'product', 16, ({ machine }) => machine?.version),
  client: text('Client', 'host', 16, ({ client }) => client),
  client_address: text('Client address', 'address', 16, ({ clientAddress }) => clientAddress),
  client_version: text('Client version', 'product', 14, ({ clientVersion }) => clientVersion),
  gateway: text('Gateway', 'address', 16, ({ gateway }) => gateway),
  storefront: text('StoreFront', 'host', 22, ({ storefront }) => storefront),
};

const duration = (title: string): Column => ({
  title: `${title}, ms`,
  kind: 'duration',
  storage: 'real',
  width: title.length + 6,
});

export const monitorTable = {
  name: 'monitor_events',
  columns: {
    seq: { title: '#', kind: 'id', storage: 'integer', width: 7 },
    offset_ms: { title: 'Offset, ms', kind: 'duration', storage: 'real', width: 16 },
    time: { title: 'Time, UTC', kind: 'time', storage: 'instant', width: 27 },
    ...Object.fromEntries(Object.entries(texts).map(([name, { column }]) => [name, column])),
    session: { title: 'Session', kind: 'path', storage: 'text', width: 38 },
    lasted_ms: duration('Lasted'),
    round_trip_ms: duration('Round trip'),
    ...Object.fromEntries(phases.map((phase) => [`${phase.replace('-', '_')}_ms`, duration(phaseNames[phase])])),
  },
} satisfies TableKind;

export function writeRows(writer: TableWriter, visits: Visit[], outages: Outage[]): void {
  const ofOutages = outages.map(
    ({ atMs, endMs, machine, fault }): Event => ({
      ...blankVisit('failure', atMs),
      kind: 'machine-failure',
      endMs,
      machine,
      reason: fault,
    }),
  );
  const events = ofOutages.concat(visits).sort((a, b) => a.atMs - b.atMs);
  const cells = Object.entries(texts).map(([name, { of }]) => ({ of, idOf: interned(writer.dictionary(name)) }));
  // Hardly any session comes twice, so they are not worth remembering.
  const sessions = writer.dictionary('session');
  const firstMs = events[0]?.atMs ?? 0;
  for (const [i, event] of events.entries()) {
    const { atMs, endMs, roundTripMs } = event;
    const row = [i + 1, atMs - firstMs, 1000 * atMs];
    for (const { of, idOf } of cells) row.push(idOf(of(event) ?? ''));
    row.push(event.session ? sessions.add(event.session) : 0, (endMs ?? Number.NaN) - atMs, roundTripMs ?? Number.NaN);
    for (const phase of phases) row.push(event.phases?.[phase] ?? Number.NaN);
    writer.append(row);
  }
}
