import { Button, Link } from '@fluentui/react-components';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { byUrgency } from '../../../core/report/finding';
import { formatPhrase, formatValue } from '../../../core/report/format';
import { valueIn } from '../../../core/report/reading';
import type { HostRecord, Stored } from '../../../engine/api';
import { localTime } from '../../common/names';
import { StatusIcon } from '../../common/status-icon';
import { VerdictBadge } from '../../common/verdict-badge';
import { attempt, goTo, useApp } from '../../state/app-state';
import { call } from '../../state/engine';
import { checkHealth } from '../../state/everyday';
import { openPaths } from '../../state/results';
import { siteName } from '../../state/sites';
import { TrendCard } from '../history/trend-card';
import { useCompareForm, useRunForm } from '../run/forms';

const mostRuns = 20;

/** Where the admin's lists have it. */
function standingOf(name: string, { hosts, sites }: Stored): string[] {
  return [
    ...sites.flatMap((site) => {
      const { machines, groups, readAt } = site.roster;
      const machine = machines.find(({ address }) => address === name);
      const own = groups.filter(({ members }) => members.includes(name)).map((group) => `${group.kind}: ${group.name}`);
      if (site.address === name) return `The controller of ${siteName(site)}`;
      return machine ? [`A VDA of ${siteName(site)}, ${machine.state} at ${localTime(readAt)}`, ...own] : [];
    }),
    ...hosts.flatMap(({ address, group }) => (address === name && group ? `Group: ${group}` : [])),
  ];
}

function Problems({ record: { runs, findings } }: { record: HostRecord }): ReactElement {
  return (
    <section className="card stack" aria-label="Latest problems">
      <h2>Latest problems</h2>
      {findings.length === 0 && (
        <p className="muted">
          {runs.length > 0 ? 'The latest runs of its checks found none.' : 'It has not been checked yet.'}
        </p>
      )}
      {[...findings.toSorted(byUrgency).entries()].map(([i, finding]) => (
        <div key={i} className="row" style={{ flexWrap: 'nowrap', alignItems: 'start' }}>
          <StatusIcon of={finding} />
          <div>
            <Link onClick={() => attempt(() => openPaths([finding.run.path]))}>{formatPhrase(finding.title)}</Link>
            <p className="muted small">{localTime(finding.run.createdAt)}</p>
          </div>
        </div>
      ))}
    </section>
  );
}

function Details({ record: { details } }: { record: HostRecord }): ReactElement {
  return (
    <section className="card stack" aria-label="Details">
      <h2>Details</h2>
      {details.length === 0 && <p className="muted">A health check reads its role, its system and its hardware.</p>}
      <table>
        <tbody>
          {details.map((one) => (
            <tr key={one.id}>
              <th scope="row" className="muted">
                {formatPhrase(one.name)}
              </th>
              <td>{formatValue(valueIn(one, one.value))}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export default function HostScreen(): ReactElement {
  const name = useApp((state) => state.hostName ?? 'local');
  const stored = useApp((state) => state.stored);
  const [record, setRecord] = useState<HostRecord | null>(null);
  useEffect(() => attempt(async () => setRecord(await call('hostRecord', name))), [name]);
  const ids = useMemo(() => record?.runs.map(({ id }) => id) ?? [], [record]);
  const [itself, nothing] = [
    { hosts: [name], paths: [] },
    { hosts: [], paths: [] },
  ];

  function run(): void {
    useRunForm.setState({ selection: itself });
    goTo('run');
  }
  function compare(): void {
    useCompareForm.setState({ sides: { baseline: nothing, candidate: itself } });
    goTo('compare');
  }
  return (
    <div className="page">
      <header className="row">
        <div className="grow">
          <h1>{name}</h1>
          <p className="muted">{standingOf(name, stored).join(' · ')}</p>
        </div>
        <Button onClick={run}>Run probes…</Button>
        <Button onClick={compare}>Compare with…</Button>
        <Button appearance="primary" onClick={() => attempt(() => checkHealth([name]))}>
          Health check
        </Button>
      </header>
      {record && (
        <div className="columns" style={{ alignItems: 'start' }}>
          <div className="stack">
            <Problems record={record} />
            {ids.length > 0 && (
              <section className="card stack" aria-label="Past runs">
                <h2>Past runs</h2>
                {record.runs.slice(0, mostRuns).map(({ id, path, name: title, createdAt, verdict }) => (
                  <div key={id} className="row">
                    <Link className="grow" onClick={() => attempt(() => openPaths([path]))}>
                      {localTime(createdAt)} {title}
                    </Link>
                    {verdict && <VerdictBadge verdict={verdict} isShort />}
                  </div>
                ))}
              </section>
            )}
          </div>
          <Details record={record} />
        </div>
      )}
      {ids.length > 1 && <TrendCard ids={ids} host={name} />}
    </div>
  );
}
