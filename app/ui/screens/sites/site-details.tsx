import { Button } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import { groupBy } from '../../../core/collections';
import type { Roster } from '../../../core/evidence/roster';
import { problemKey } from '../../../core/judging/review';
import { formatPhrase } from '../../../core/report/format';
import { counted, host, listed, path } from '../../../core/report/phrase';
import type { TableView } from '../../../core/report/view';
import { headings } from '../../../core/report/view';
import type { StoredSite } from '../../../engine/api';
import { Banner } from '../../common/banner';
import { localTime } from '../../common/names';
import { Table } from '../../common/table';
import { attempt } from '../../state/app-state';
import { accept, addSite, removeSite, siteName } from '../../state/sites';
import { SiteButton } from './site-dialog';

function machineTable({ machines, groups }: Roster): TableView {
  const memberships = groupBy(
    groups.flatMap(({ name, members }) => members.map((address) => ({ address, name }))),
    ({ address }) => address,
  );
  return {
    type: 'table',
    title: ['Machines'],
    columns: headings('Machine', 'State', 'Groups'),
    rows: machines.map(({ address, state }) => [
      [host(address)],
      [state],
      listed(
        (memberships.get(address) ?? []).map(({ name }) => path(name)),
        8,
      ),
    ]),
  };
}

export function SiteDetails({ site }: { site: StoredSite }): ReactElement {
  const { address, roster, accepted } = site;
  const [isOpen, setIsOpen] = useState(false);
  const tally = [...groupBy(roster.machines, ({ state }) => state)].map(([state, { length }]) => `${length} ${state}`);
  return (
    <section className="card stack" aria-label={siteName(site)}>
      <div className="row">
        <div className="grow">
          <h2>{siteName(site)}</h2>
          <p className="muted">
            Read from {address} at {localTime(roster.readAt)}, as {roster.account ?? 'you'} may see it
          </p>
        </div>
        <Button onClick={() => attempt(() => addSite(site))}>Refresh</Button>
        <SiteButton site={site} />
        <Button onClick={() => removeSite(site)}>Remove the site</Button>
      </div>
      {roster.shortfall && <Banner intent="warning">This is not the whole site. {roster.shortfall}</Banner>}
      <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
        <summary>
          {formatPhrase(counted(roster.machines.length, 'machine'))}: {tally.join(', ')}
        </summary>
        {isOpen && <Table view={machineTable(roster)} heading={null} onJump={undefined} />}
      </details>
      {accepted.map((one) => (
        <div key={problemKey(one)} className="row">
          <p className="grow">
            {one.title}.{' '}
            <span className="muted">
              Accepted until {one.until}: {one.reason}
            </span>
          </p>
          <Button
            size="small"
            aria-label={`Reopen: ${one.title}`}
            onClick={() => attempt(() => accept(address, one, null))}
          >
            Reopen
          </Button>
        </div>
      ))}
    </section>
  );
}
