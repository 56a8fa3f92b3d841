import { Button, Checkbox, useArrowNavigationGroup } from '@fluentui/react-components';
import { ChevronDownRegular, ChevronRightRegular } from '@fluentui/react-icons';
import { type ReactElement, useState } from 'react';
import { groupBy } from '../../../core/collections';
import type { Roster } from '../../../core/evidence/roster';
import { checkedState, toggled } from '../../common/toggled';
import { useApp } from '../../state/app-state';
import { siteName } from '../../state/sites';

type Box = (text: string, addresses: string[]) => ReactElement;

/** A checkbox for each of thousands would take seconds to draw. */
const mostListed = 500;

function SiteGroup({
  group,
  roster,
  box,
}: {
  group: Roster['groups'][number];
  roster: Roster;
  box: Box;
}): ReactElement {
  const { kind, name, members } = group;
  const [isOpen, setIsOpen] = useState(false);
  const listed = new Set(isOpen ? members.slice(0, mostListed) : []);
  return (
    <div>
      <div className="row" style={{ gap: 0 }}>
        {box(`${name} (${members.length})`, members)}
        <span className="muted small">{kind}</span>
        <Button
          size="small"
          appearance="subtle"
          icon={isOpen ? <ChevronDownRegular /> : <ChevronRightRegular />}
          aria-label={`Machines of ${name}`}
          aria-expanded={isOpen}
          onClick={() => setIsOpen(!isOpen)}
        />
      </div>
      {isOpen && (
        <ul>
          {roster.machines
            .filter(({ address }) => listed.has(address))
            .map(({ address, state }) => (
              <li key={address}>{box(`${address} (${state})`, [address])}</li>
            ))}
          {members.length > mostListed && <li className="muted">and {members.length - mostListed} more</li>}
        </ul>
      )}
    </div>
  );
}

export function HostBoxes({ chosen, onChange }: { chosen: string[]; onChange(hosts: string[]): void }): ReactElement {
  const { hosts, sites } = useApp((state) => state.stored);
  const listsLocal = [...hosts, ...sites].some(({ address }) => address.toLowerCase() === 'local');
  // One stop for the Tab key, however many hosts there are.
  const arrowKeys = useArrowNavigationGroup({ axis: 'both', memorizeCurrent: true });
  const ticked = new Set(chosen);

  const box: Box = (text, addresses) => (
    <Checkbox
      label={text}
      checked={checkedState(ticked, addresses)}
      onChange={(_, { checked }) => onChange(toggled(chosen, addresses, checked === true))}
    />
  );
  return (
    <div className="picker-list" {...arrowKeys}>
      {sites.map((site) => (
        <div key={site.address}>
          {box(`${siteName(site)}: ${site.address}`, [site.address])}
          {site.roster.groups.map((group) => (
            <SiteGroup key={group.kind + group.name} group={group} roster={site.roster} box={box} />
          ))}
        </div>
      ))}
      {[...groupBy(hosts, ({ group }) => group)].map(([group, members]) => (
        <div key={group ?? ''}>
          {box(
            `${group ?? 'No group'} (${members.length})`,
            members.map(({ address }) => address),
          )}
          <ul>
            {members.map(({ address }) => (
              <li key={address}>{box(address, [address])}</li>
            ))}
          </ul>
        </div>
      ))}
      {!listsLocal && box('This machine', ['local'])}
    </div>
  );
}
