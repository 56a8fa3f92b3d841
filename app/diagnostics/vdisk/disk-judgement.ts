import { type Basis, ok } from '../../core/judging/basis';
import type { Judgement } from '../../core/judging/diagnostic';
import type { FindingDraft, Severity } from '../../core/report/finding';
import { bytes, count, freeText, identifier, joined, listed, path, product, say, term } from '../../core/report/phrase';
import { exactReading } from '../../core/report/reading';
import { problem, type Remedy } from '../../core/report/remedy';
import type { Phrase, Value } from '../../core/report/value';
import { headings, type TableView } from '../../core/report/view';
import type { Disk, Gap } from '../../sources/vdisk/facts';
import { checklistOf, scriptCall, sectorsOf } from './checklist';
import { isPlanned, misaligned, type Plan, planOf, type Situation } from './plan';
import { remedies } from './remedies';
import { supportTable } from './support';

export const kindOf = ({ type, format }: Disk): Phrase => say`${term(type)} ${term(format.toUpperCase())}`;

const faults: Record<Disk['faults'][number], [Severity, Remedy, string]> = {
  checksum: ['warning', remedies.restore, 'has a header or footer that fails its checksum, so Windows may refuse it'],
  'spare-header': ['warning', remedies.restore, 'has one bad copy of its header or region table. The other was read'],
  'no-footer': ['critical', remedies.restore, 'has no footer, so it is cut off or still being written'],
  'cut-off': ['critical', remedies.restore, 'is cut off: some of its blocks lie beyond the end of the file'],
  'unreplayed-log': ['warning', remedies.replay, 'has a log that was not replayed, so it is in use or was not closed'],
};

const gaps: Record<Gap['why'], [id: string, string]> = {
  missing: ['disk-parent-missing', 'is missing'],
  wrong: ['disk-parent-wrong', 'is not the disk that it was made from: its identifier differs'],
  unreadable: ['disk-parent-wrong', 'cannot be read as a disk'],
  loop: ['disk-chain-loop', 'leads back to it'],
};

export function problemsOf(disk: Disk): FindingDraft[] {
  const { gap } = disk;
  const name = path(disk.name);
  const own = disk.faults.map((fault): FindingDraft => {
    const [severity, remedy, words] = faults[fault];
    const id = fault === 'unreplayed-log' ? 'disk-unreplayed-log' : 'disk-damaged';
    return {
      id,
      check: ['Disk files'],
      subject: name,
      ...problem(severity, remedy),
      brief: [term(fault)],
      title: say`${name} ${[words]}`,
    };
  });
  const chain = (gap ? [gap] : []).map(
    ({ why, child, parent }): FindingDraft => ({
      ...{
        id: gaps[why][0],
        check: ['Chains'],
        subject: path(parent),
        ...problem('critical', remedies.parent),
        brief: ['Broken chain'],
      },
      title: say`${name} cannot boot: ${child === disk.name ? ['its parent'] : say`the parent of ${path(child)}`}, ${path(parent)}, ${[gaps[why][1]]}`,
    }),
  );
  // The versions of a chain share their partitions, so only the newest speaks of them.
  const alignment = (disk.children.length > 0 ? [] : misaligned(disk)).map(
    ({ number, offset }): FindingDraft => ({
      ...{
        id: 'partition-misaligned',
        check: ['Alignment'],
        subject: name,
        ...problem('warning', remedies.align),
        brief: ['Not aligned'],
      },
      title: say`Partition ${identifier(number)} of ${name} starts at byte ${count(offset)}, which is not a multiple of 4 KB`,
      reason: ['On 4K sectors, each of its clusters straddles two.'],
    }),
  );
  return [...chain, ...own, ...alignment];
}

const chainBasis = ({ ancestors }: Disk): Basis => ({ count: ancestors.length + 1, noun: 'disk file' });

function planFinding(disk: Disk, plan: Plan): FindingDraft {
  const [{ name }, basis] = [disk, chainBasis(disk)];
  const common = { id: 'vdisk-plan', check: ['Move to VHDX'], subject: path(name), reason: joined(plan.reasons, ' ') };
  if (plan.verdict === 'no-go')
    return {
      ...common,
      ...problem('warning', remedies.clear),
      brief: ['No-go'],
      title: say`No-go: ${path(name)} cannot be converted to VHDX in its current state`,
    };
  if (plan.verdict === 'unknown')
    return {
      ...{ ...common, outcome: 'unknown', isAside: true, brief: ['Not decided'] },
      title: say`Whether ${path(name)} can move to VHDX depends on its guest and the destination`,
      nextStep: ['Use the wizard "Move a vDisk to VHDX", or give the parameters guest and storage.'],
    };
  return {
    ...{ ...common, ...ok(basis), brief: ['Go'], remedy: scriptCall(plan) },
    title: say`Go: ${path(name)} can move to VHDX with ${sectorsOf(plan)}, in up to ${bytes(plan.neededBytes)}`,
  };
}

function tablesOf(disk: Disk): TableView[] {
  const { layout } = disk;
  const facts: [string, Phrase][] = [
    ['Kind', kindOf(disk)],
    ['Size', say`${bytes(disk.virtualBytes)} (${count(disk.virtualBytes)} bytes)`],
    ['Allocated', say`${bytes(disk.allocatedBytes)}, in a file of ${bytes(disk.fileBytes)}`],
    ['Block size', disk.blockBytes ? [bytes(disk.blockBytes)] : []],
    ['Sectors', say`${count(disk.logicalSector)} bytes logical, ${count(disk.physicalSector)} physical`],
    ['Made by', [freeText(disk.creator)]],
    [
      'Checksums',
      [disk.faults.some((fault) => fault === 'checksum' || fault === 'spare-header') ? 'One fails' : 'All hold'],
    ],
    ['Identifier', [product(disk.id)]],
    ['Parent', (disk.parent?.paths ?? []).slice(0, 1).map(path)],
    ['Newer versions', listed(disk.children.map(path))],
    ['Partition table', [layout ? { mbr: 'MBR', gpt: 'GPT', none: 'None' }[layout.scheme] : 'Not read']],
  ];
  return [
    {
      ...{ type: 'table', title: [path(disk.name)], group: 'disk', columns: headings('What', 'Value') },
      rows: facts.flatMap(([label, value]) => (value.length > 0 ? [[[label], value]] : [])),
    },
    {
      ...{ type: 'table', title: say`Partitions of ${path(disk.name)}`, group: 'partitions' },
      columns: headings(
        'Partition',
        'Type',
        'Boots',
        'Starts at byte',
        'Size',
        '4K-aligned',
        'NTFS sector',
        'NTFS cluster',
      ),
      rows: (layout?.partitions ?? []).map(({ number, type, boots, offset, ntfs, ...partition }) => [
        ...[[identifier(number)], [product(type)], [boots ? 'Yes' : 'No'], [count(offset)], [bytes(partition.bytes)]],
        [offset % 4096 === 0 ? 'Yes' : 'No'],
        ...[ntfs?.sectorBytes, ntfs?.clusterBytes].map((size) => (size ? [bytes(size)] : [])),
      ]),
    },
  ].filter(({ rows }) => rows.length > 0) as TableView[];
}

/** `scope` tells apart the disks of one host. */
export function judgeDisk(situation: Situation, scope: Phrase | null): Judgement {
  const { disk } = situation;
  const readings: [id: string, name: string, Value | null][] = [
    ['format', 'Format', term(disk.format)],
    ['type', 'Type', term(disk.type)],
    ['virtual-size', 'Size', bytes(disk.virtualBytes)],
    ['logical-sector', 'Logical sector', bytes(disk.logicalSector)],
    ['physical-sector', 'Physical sector', bytes(disk.physicalSector)],
    ['block-size', 'Block size', disk.blockBytes ? bytes(disk.blockBytes) : null],
    ['allocated', 'Allocated', bytes(disk.allocatedBytes)],
  ];
  const problems = problemsOf(disk);
  const summary: FindingDraft = {
    ...{ id: 'vdisk', check: ['Disk files'], subject: path(disk.name), ...ok(chainBasis(disk)), brief: kindOf(disk) },
    title: say`${path(disk.name)} is a ${kindOf(disk)} of ${bytes(disk.virtualBytes)}, with ${bytes(disk.allocatedBytes)} allocated`,
  };
  const plan = isPlanned(disk) ? planOf(situation) : null;
  return {
    readings: readings.flatMap(([id, name, value]) =>
      value ? exactReading({ id: `disk.${id}`, name: [name], scope }, value) : [],
    ),
    findings: [...problems, ...(plan ? [planFinding(disk, plan)] : []), ...(problems.length > 0 ? [] : [summary])],
    views: [
      ...(plan?.generation ? [supportTable(plan.generation, plan.isEmulated)] : []),
      ...tablesOf(disk),
      ...(plan && plan.verdict !== 'no-go' ? [checklistOf(disk, plan)] : []),
    ],
  };
}
