import { Radio, RadioGroup } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import { groupBy, uniqueBy } from '../../../core/collections';
import type { Result, Stored } from '../../../engine/api';
import { Modal } from '../../common/modal';
import { sideNames, sides } from '../../common/side-label';
import { attempt, useApp } from '../../state/app-state';
import { chooseSides } from '../../state/results';

/** The groups and folders that hold some of these hosts and files, but not all. */
function setsAmong(names: string[], { hosts, sites }: Stored): [string, string[]][] {
  const groups = [
    ...[...groupBy(hosts, ({ group }) => group)].map(([name, own]) => ({
      name,
      members: own.map(({ address }) => address),
    })),
    ...sites.flatMap(({ roster }) => roster.groups),
  ];
  const folders = groupBy(names, (name) => /^(.+)[\\/]/.exec(name.includes('://') ? '' : name)?.[1]);
  const all: [string, string[]][] = [
    ...groups.flatMap(({ name, members }): [string, string[]][] =>
      name ? [[`The group ${name}`, names.filter((one) => members.includes(one))]] : [],
    ),
    ...[...folders].flatMap(([name, own]): [string, string[]][] => (name ? [[`The folder ${name}`, own]] : [])),
  ];
  return uniqueBy(all, ([label]) => label).filter(([, { length }]) => length > 1 && length < names.length);
}

export function SidesDialog({ result, onClose }: { result: Result; onClose(): void }): ReactElement {
  const [chosen, setChosen] = useState(
    () => new Map<string, string>(result.report.origins.map(({ name, side }) => [name, side ?? 'neither'])),
  );
  const [baseline = [], candidate = []] = sides.map((side) =>
    [...chosen].flatMap(([name, own]) => (own === side ? [name] : [])),
  );

  const stored = useApp((state) => state.stored);
  const sets = setsAmong([...chosen.keys()], stored);

  function compare(): void {
    onClose();
    attempt(() => chooseSides(result, baseline, candidate));
  }

  return (
    <Modal
      title="Choose the sides"
      confirm={{ label: 'Compare', disabled: baseline.length === 0 || candidate.length === 0, onConfirm: compare }}
      onCancel={onClose}
    >
      <p className="muted">The evidence is judged again. No host is contacted.</p>
      {[...sets, ...[...chosen.keys()].map((name): [string, string[]] => [name, [name]])].map(([label, names]) => {
        const given = new Set(names.map((name) => chosen.get(name)));
        return (
          <div key={label} className="row">
            <span className="grow">{label}</span>
            <RadioGroup
              layout="horizontal"
              aria-label={label}
              value={given.size === 1 ? [...given][0] : ''}
              onChange={(_, { value }) =>
                setChosen(new Map([...chosen, ...names.map((name) => [name, value] as const)]))
              }
            >
              {sides.map((one) => (
                <Radio key={one} value={one} label={sideNames[one]} />
              ))}
              <Radio value="neither" label="Neither" />
            </RadioGroup>
          </div>
        );
      })}
    </Modal>
  );
}
