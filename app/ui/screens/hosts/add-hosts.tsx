import { Button, Field, Textarea } from '@fluentui/react-components';
import { type FormEvent, type ReactElement, useEffect, useState } from 'react';
import type { HostList } from '../../../engine/api';
import { Modal } from '../../common/modal';
import { attempt } from '../../state/app-state';
import { bridge, call } from '../../state/engine';
import { addHosts, importHosts, useImportedHosts } from '../../state/hosts';
import { GroupInput } from './group-input';
import { Understood } from './understood';

interface AddHostsProps {
  rows?: number;
  onAdded?(addresses: string[]): void;
}

export function AddHosts({ rows = 8, onAdded = () => {} }: AddHostsProps): ReactElement {
  const [text, setText] = useState('');
  const [group, setGroup] = useState('');

  const [pasted, setPasted] = useState<HostList | null>(null);
  const imported = useImportedHosts((state) => state.list);
  useEffect(() => {
    let isLatest = true;
    // Half-typed text need not parse. Adding it gives the reason.
    call('parseHostList', text).then(
      (list) => isLatest && setPasted(list),
      () => isLatest && setPasted(null),
    );
    return () => {
      isLatest = false;
    };
  }, [text]);

  const cancelImport = (): void => useImportedHosts.setState({ list: null });
  function addImported(list: HostList): void {
    cancelImport();
    onAdded(addHosts(list, group.trim() || null));
  }

  async function add(): Promise<void> {
    const list = await call('parseHostList', text);
    onAdded(addHosts(list, group.trim() || null));
    // Lines that were refused stay in the box, to be corrected.
    setText(list.rejected.length > 0 ? text : '');
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (text.trim() !== '') attempt(add);
  }

  return (
    <section className="card stack" aria-label="Add hosts">
      <Field
        label="Paste hosts"
        hint="One on each line: a name for WinRM, ssh://user@host:port, or local. A second column sets the group."
      >
        <Textarea
          rows={rows}
          resize="vertical"
          value={text}
          placeholder={'vda01.corp.example\nvda02.corp.example'}
          onChange={(_, { value }) => setText(value)}
        />
      </Field>
      <form onSubmit={submit}>
        <Field label="Put them in the group">
          <GroupInput value={group} placeholder="Optional, such as Patched" onChange={setGroup} />
        </Field>
      </form>
      {pasted && <Understood list={pasted} group={group.trim() || null} />}
      {imported && (
        <Modal
          title="Add these hosts?"
          confirm={{ label: 'Add', onConfirm: () => addImported(imported) }}
          onCancel={cancelImport}
        >
          <Understood list={imported} group={group.trim() || null} />
        </Modal>
      )}
      <div className="row">
        <Button appearance="primary" disabled={text.trim() === ''} onClick={() => attempt(add)}>
          Add hosts
        </Button>
        <Button onClick={() => attempt(async () => importHosts(await bridge.chooseFiles('hosts')))}>
          Import CSV or text…
        </Button>
      </div>
    </section>
  );
}
