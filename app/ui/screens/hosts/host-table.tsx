import { Button, Checkbox, Link } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import { parseHostAddress } from '../../../core/evidence/host-address';
import type { HostEntry } from '../../../engine/api';
import { checkedState, toggled } from '../../common/toggled';
import { goTo, remember } from '../../state/app-state';
import { removeHosts } from '../../state/hosts';
import { GroupInput } from './group-input';

const transportNames = { local: 'This machine', winrm: 'WinRM', ssh: 'SSH' };

export function HostTable({ hosts }: { hosts: HostEntry[] }): ReactElement {
  const [selected, setSelected] = useState<string[]>([]);
  const [group, setGroup] = useState('');
  const addresses = hosts.map(({ address }) => address);

  function onSelected(change: () => void): void {
    change();
    setSelected([]);
    setGroup('');
  }
  const regrouped = (host: HostEntry): HostEntry =>
    selected.includes(host.address) ? { ...host, group: group.trim() || null } : host;

  return (
    <section className="card stack" aria-label="Remembered hosts">
      <div className="row">
        <span className="grow muted">
          {selected.length > 0 ? `${selected.length} of ${hosts.length} selected` : 'Select hosts to group them'}
        </span>
        <GroupInput value={group} placeholder="Group name" label="Group for the selected hosts" onChange={setGroup} />
        <Button
          disabled={selected.length === 0}
          onClick={() => onSelected(() => remember('hosts', hosts.map(regrouped)))}
        >
          {group.trim() || selected.length === 0 ? 'Set group' : 'Ungroup'}
        </Button>
        <Button disabled={selected.length === 0} onClick={() => onSelected(() => removeHosts(selected))}>
          Remove
        </Button>
      </div>
      <table className="host-table">
        <thead>
          <tr>
            <th scope="col">
              <Checkbox
                label="Host"
                aria-label="All hosts"
                checked={checkedState(new Set(selected), addresses)}
                onChange={(_, { checked }) => setSelected(checked ? addresses : [])}
              />
            </th>
            <th scope="col">Group</th>
            <th scope="col">Connection</th>
            <th scope="col">
              <span className="unseen">Page</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {hosts.map(({ address, group: own }) => (
            <tr key={address}>
              <th scope="row">
                <Checkbox
                  label={address}
                  checked={selected.includes(address)}
                  onChange={(_, { checked }) => setSelected(toggled(selected, [address], checked === true))}
                />
              </th>
              <td>{own ?? <span className="muted">None</span>}</td>
              <td className="muted">{transportNames[parseHostAddress(address).transport]}</td>
              <td>
                <Link aria-label={`Open ${address}`} onClick={() => goTo('host', { hostName: address })}>
                  Open
                </Link>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
