import { Button } from '@fluentui/react-components';
import { ServerRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { EmptyState } from '../../common/empty-state';
import { goTo, useApp } from '../../state/app-state';
import { groupsOf } from '../../state/hosts';
import { SiteDetails } from '../sites/site-details';
import { SiteButton } from '../sites/site-dialog';
import { AddHosts } from './add-hosts';
import { GroupAccounts } from './group-accounts';
import { HostTable } from './host-table';
import './hosts.css';

export default function HostsScreen(): ReactElement {
  const { hosts, sites } = useApp((state) => state.stored);
  const groups = groupsOf(hosts);
  return (
    <div className="page">
      <header className="row">
        <h1 className="grow">Hosts</h1>
        <SiteButton />
        {hosts.length + sites.length > 0 && <Button onClick={() => goTo('run')}>Check hosts</Button>}
        {groups.length > 1 && (
          <Button appearance="primary" onClick={() => goTo('compare')}>
            Compare groups
          </Button>
        )}
      </header>
      {sites.map((site) => (
        <SiteDetails key={site.address} site={site} />
      ))}
      <div className="hosts-layout">
        <div className="stack">
          <AddHosts />
          {groups.length > 0 && <GroupAccounts groups={groups} />}
        </div>
        {hosts.length > 0 ? (
          <HostTable hosts={hosts} />
        ) : (
          <EmptyState
            Icon={ServerRegular}
            title={sites.length > 0 ? 'No other hosts' : 'No hosts yet'}
            text="Paste a list, or import an export from Studio or Get-BrokerMachine. Nothing is contacted until you run a probe, and nothing is ever installed."
          />
        )}
      </div>
    </div>
  );
}
