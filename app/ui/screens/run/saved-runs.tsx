import { Button, Field, Input } from '@fluentui/react-components';
import { DismissRegular, StarRegular } from '@fluentui/react-icons';
import { type ReactElement, useState } from 'react';
import type { Stored } from '../../../engine/api';
import { Modal } from '../../common/modal';
import { remember, useApp } from '../../state/app-state';
import { type ProbeChoice, useRunForm } from './forms';

const load = ({ hosts, probes, parameters }: Stored['selections'][number]): void =>
  useRunForm.setState({ selection: { hosts, paths: [] }, choice: { probes, parameters } });

/** Hosts and probes under a name, to be run again. */
export function SavedRuns({ hosts, choice }: { hosts: string[]; choice: ProbeChoice }): ReactElement {
  const saved = useApp((state) => state.stored.selections);
  const [name, setName] = useState<string | null>(null);
  const without = (gone: string): typeof saved => saved.filter((one) => one.name !== gone);
  function save(given: string): void {
    remember('selections', [...without(given), { name: given, hosts, ...choice }]);
    setName(null);
  }
  return (
    <section className="row" aria-label="Saved selections">
      {saved.map((one) => (
        <span key={one.name}>
          <Button size="small" onClick={() => load(one)}>
            {one.name}
          </Button>
          <Button
            size="small"
            appearance="subtle"
            icon={<DismissRegular />}
            aria-label={`Forget ${one.name}`}
            onClick={() => remember('selections', without(one.name))}
          />
        </span>
      ))}
      <Button
        size="small"
        appearance="subtle"
        icon={<StarRegular />}
        disabled={hosts.length === 0}
        onClick={() => setName('')}
      >
        Save this selection…
      </Button>
      {name !== null && (
        <Modal
          title="Save this selection"
          confirm={{ label: 'Save', disabled: name.trim() === '', onConfirm: () => save(name.trim()) }}
          onCancel={() => setName(null)}
        >
          <Field label="Name" hint="It keeps the hosts, the probes and their parameters.">
            <Input value={name} onChange={(_, { value }) => setName(value)} />
          </Field>
        </Modal>
      )}
    </section>
  );
}
