import { groupBy } from '../../core/collections';
import type { Status } from '../../core/report/finding';
import { count, freeText, host, path, product, say, user } from '../../core/report/phrase';
import type { Phrase } from '../../core/report/value';
import type { TableView, TilesView, View } from '../../core/report/view';
import { headings, isEmpty } from '../../core/report/view';
import { sum } from '../../core/statistics/summary';
import type { Site } from '../../sources/site/facts';
import type { Condition, Judged } from './condition';
import { conditionWords } from './condition';
import type { Group } from './groups';
import { openMachinesOf, tallyOf } from './groups';
import { utcText } from './machines';

const statusOf: Record<Condition, Status> = {
  unregistered: 'critical',
  faulty: 'critical',
  full: 'warning',
  unknown: 'unknown',
  maintenance: 'note',
  draining: 'note',
  starting: 'not-applicable',
  ready: 'ok',
  off: 'not-applicable',
  spare: 'not-applicable',
};

const legend: TilesView['legend'] = [
  { status: 'critical', label: 'Unregistered, or with a fault' },
  { status: 'warning', label: 'High load' },
  { status: 'note', label: 'Maintenance mode, or closed to logons' },
  { status: 'ok', label: 'Registered' },
  { status: 'not-applicable', label: 'Off, starting or not in use' },
  { status: 'unknown', label: 'Not known' },
];

const labelOf = ({ name, machines }: Group): Phrase =>
  name ? [path(name)] : [machines[0]?.group === null ? 'Machines' : 'In no delivery group'];

function tilesOf(groups: Group[]): TilesView {
  const rows = groups
    .filter(({ machines }) => machines.length > 0)
    .map((group) => ({
      label: labelOf(group),
      note: tallyOf(group.machines),
      tiles: group.machines.map(({ name, condition }) => ({
        label: [host(name)],
        status: statusOf[condition],
        note: [conditionWords[condition]],
      })),
    }));
  const shown = new Set(rows.flatMap(({ tiles }) => tiles.map(({ status }) => status)));
  return { type: 'tiles', title: ['The site'], rows, legend: legend.filter(({ status }) => shown.has(status)) };
}

const table = (title: string, columns: string[], rows: Phrase[][]): TableView => ({
  type: 'table',
  title: [title],
  group: 'site',
  columns: headings(...columns),
  rows,
});

const word = (text: string | null): Phrase => (text ? [product(text)] : []);
const amount = (value: number | null): Phrase => (value === null ? [] : [count(value)]);

const machineRow = (machine: Judged, group: Group): Phrase[] => [
  [host(machine.name)],
  labelOf(group),
  [conditionWords[machine.condition]],
  word(machine.power),
  word(machine.registration),
  word(machine.condition === 'unregistered' ? machine.deregistrationReason : null),
  amount(machine.loadIndex),
  amount(machine.sessionCount),
  word(machine.version),
];

export function viewsOf(groups: Group[], { changes, catalogs, machines }: Site): View[] {
  const inCatalog = groupBy(machines ?? [], ({ catalog }) => catalog);
  return [
    tilesOf(groups),
    table(
      'Delivery groups',
      ['Delivery group', 'Machines', 'Available', 'Sessions', 'States'],
      groups.map((group) => [
        labelOf(group),
        amount(group.machines.length),
        amount(openMachinesOf(group).length),
        amount(
          group.machines.some(({ sessionCount }) => sessionCount === null)
            ? null
            : sum(group.machines.map(({ sessionCount }) => sessionCount ?? 0)),
        ),
        tallyOf(group.machines),
      ]),
    ),
    table(
      'Catalogs',
      ['Catalog', 'Provisioning', 'Machines', 'On an old image'],
      (catalogs ?? []).map(({ name, provisioning }) => {
        const own = inCatalog.get(name) ?? [];
        return [
          [path(name)],
          word(provisioning),
          amount(own.length),
          amount(own.filter((one) => one.hasOldImage).length),
        ];
      }),
    ),
    table(
      'Machines',
      ['Machine', 'Delivery group', 'State', 'Power', 'Registration', 'Reason', 'Load index', 'Sessions', 'VDA'],
      groups.flatMap((group) => group.machines.map((machine) => machineRow(machine, group))),
    ),
    table(
      'Configuration log',
      ['Time', 'Who', 'What'],
      (changes ?? []).map(({ at, user: who, text }) => [
        at ? utcText(at) : [],
        who ? [user(who)] : [],
        say`${freeText(text ?? '')}`,
      ]),
    ),
  ].filter((view) => !isEmpty(view));
}
