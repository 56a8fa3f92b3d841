import { groupBy } from '../../core/collections';
import { note, ok } from '../../core/judging/basis';
import { type FindingDraft, statusOf } from '../../core/report/finding';
import { bytes, count, counted, freeText, joined, listed, path, say } from '../../core/report/phrase';
import { problem } from '../../core/report/remedy';
import { headings, type TableView, type TreeView } from '../../core/report/view';
import type { Disk, Store } from '../../sources/vdisk/facts';
import { isDiskName, isSame, isSidecar, vdiskAmong, versionOf } from '../../sources/vdisk/names';
import { kindOf, problemsOf } from './disk-judgement';
import { isPlanned, planOf, type Situation } from './plan';
import { remedies } from './remedies';

/** By the manifest's code. */
const accessNames = ['production', 'maintenance', 'maintenance', 'override', 'merge', 'merge', 'merge', 'test'];

const namesIn = ({ files }: Store): string[] => files.map(({ name }) => name);

function manifestFindings(store: Store): FindingDraft[] {
  const names = namesIn(store);
  return store.manifests.flatMap(({ name, versions }) => {
    const files = versions?.map(({ file }) => file) ?? [];
    const gone = files.filter((file) => !names.some((one) => isSame(one, file)));
    const unlisted = store.disks.filter(
      (disk) =>
        !files.some((file) => isSame(file, disk.name)) &&
        disk.ancestors.some((one) => files.some((file) => isSame(file, one))),
    );
    const faults = [
      ...(versions ? [] : [['is not well-formed XML']]),
      ...(gone.length > 0 ? [say`lists ${listed(gone.map(path))}, which the store lacks`] : []),
      ...(unlisted.length > 0
        ? [say`does not list ${listed(unlisted.map((disk) => path(disk.name)))}, which an import would leave out`]
        : []),
    ];
    if (faults.length === 0) return [];
    return {
      ...{
        id: 'vdisk-manifest',
        check: ['Manifests'],
        subject: path(name),
        ...problem('warning', remedies.manifest),
        brief: ['Out of date'],
      },
      title: say`The manifest ${path(name)} ${joined(faults, ', and ')}`,
    };
  });
}

export function storeFindings(store: Store): FindingDraft[] {
  const diskNames = namesIn(store).filter(isDiskName);
  const orphans = namesIn(store).filter(
    (name) => isSidecar(name) && !diskNames.some((disk) => isSame(versionOf(disk), versionOf(name))),
  );
  const twins = [
    ...groupBy(
      diskNames.filter((name) => /\.vhdx?$/i.test(name)),
      (name) => versionOf(name).toLowerCase(),
    ).values(),
  ];
  const vdisks = new Set(diskNames.map((name) => vdiskAmong(namesIn(store), name).toLowerCase()));
  const found: FindingDraft[] = [
    ...orphans.map((name) => ({
      ...{
        id: 'orphaned-sidecar',
        check: ['Sidecars'],
        subject: path(name),
        ...problem('warning', remedies.tidy),
        brief: ['Orphaned'],
      },
      title: say`${path(name)} belongs to no disk in the store`,
    })),
    ...twins
      .filter((names) => names.length > 1)
      .map((names) => ({
        ...{
          id: 'vdisk-name-clash',
          check: ['Names'],
          subject: path(names[0]),
          ...problem('warning', remedies.tidy),
          brief: ['VHD and VHDX'],
        },
        title: say`${listed(names.map(path))} share a name, which PVS does not allow in one store`,
      })),
    ...manifestFindings(store),
  ];
  const summary: FindingDraft = {
    ...{
      id: 'vdisk-store',
      check: ['Store'],
      subject: path(store.path),
      ...(diskNames.length > 0 ? ok({ count: store.disks.length, total: diskNames.length, noun: 'disk file' }) : note),
      brief: counted(vdisks.size, 'vDisk'),
    },
    title: say`The store holds ${counted(vdisks.size, 'vDisk')} in ${counted(diskNames.length, 'file')}`,
  };
  return [...found, summary];
}

/** For a host, whose files are not origins that could fail on their own. */
export const unreadFindings = ({ unread }: Store): FindingDraft[] =>
  unread.map(({ name, reason }) => ({
    ...{
      id: 'vdisk',
      check: ['Disk files'],
      subject: path(name),
      outcome: 'unknown',
      brief: ['Not read'],
      reason: [freeText(reason)],
    },
    title: say`${path(name)} could not be read`,
    nextStep: ['See whether the file is whole, and whether this account may read it.'],
  }));

export function treeOf(store: Store): TreeView {
  const has = (disk: Disk, extension: string): boolean =>
    namesIn(store).some((name) => isSame(name, `${versionOf(disk.name)}.${extension}`));
  const drawn = new Set<Disk>();
  function rowsOf(disk: Disk, depth: number): TreeView['rows'] {
    if (drawn.has(disk)) return [];
    drawn.add(disk);
    const [fault] = problemsOf(disk);
    const version = store.manifests
      .flatMap(({ versions }) => versions ?? [])
      .find(({ file }) => isSame(file, disk.name));
    const remarks = [
      version && accessNames[version.access],
      !has(disk, 'pvp') && 'no .pvp',
      has(disk, 'lok') && '.lok',
    ];
    const note = joined(
      [
        kindOf(disk),
        [bytes(disk.fileBytes)],
        ...remarks.flatMap((remark) => (remark ? [[remark]] : [])),
        ...(fault ? [fault.brief] : []),
      ],
      ', ',
    );
    const children = store.disks.filter(({ name }) => disk.children.includes(name));
    return [
      { depth, label: [path(disk.name)], status: fault ? statusOf(fault) : 'ok', note },
      ...children.flatMap((child) => rowsOf(child, depth + 1)),
    ];
  }
  function rooted(disk: Disk): TreeView['rows'] {
    if (drawn.has(disk) || !disk.gap || disk.gap.why === 'loop') return rowsOf(disk, 0);
    const note = [disk.gap.why === 'missing' ? 'Missing' : 'The file of this name is not it'];
    return [{ depth: 0, label: [path(disk.gap.parent)], status: 'critical', note }, ...rowsOf(disk, 1)];
  }
  return {
    type: 'tree',
    title: say`Versions in ${path(store.path)}`,
    // The disks of a loop have no root, and come last.
    rows: [...store.disks.filter(({ ancestors }) => ancestors.length === 0), ...store.disks].flatMap(rooted),
    note: [
      'Each version is shown under its parent, which is matched by identifier. A .lok file alone does not prove a lock: the console’s Manage Locks does.',
    ],
  };
}

export function planTable(store: Store, situations: Situation[]): TableView {
  return {
    type: 'table',
    title: say`Plans for ${path(store.path)}`,
    columns: headings('vDisk', 'Files', 'Verdict', 'Sectors', 'Space needed', 'Why'),
    rows: situations
      .filter(({ disk }) => isPlanned(disk))
      .map((situation) => {
        const { verdict, physicalSector, neededBytes, reasons } = planOf(situation);
        const { name, ancestors } = situation.disk;
        const word = { go: 'Go', 'no-go': 'No-go', unknown: 'Not decided' }[verdict];
        return [
          [path(name)],
          [count(ancestors.length + 1)],
          [word],
          say`512 / ${count(physicalSector)}`,
          [bytes(neededBytes)],
          joined(reasons, ' '),
        ];
      }),
    note: ['Each plan takes the same guest, and counts the free space as if it were the only one.'],
  };
}
