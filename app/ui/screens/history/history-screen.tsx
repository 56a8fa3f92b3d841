import { Button, Input, Link, SearchBox, ToggleButton } from '@fluentui/react-components';
import { DeleteRegular, HistoryRegular, PinFilled, PinRegular, RenameRegular } from '@fluentui/react-icons';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { formatValue } from '../../../core/report/format';
import { bytes } from '../../../core/report/phrase';
import { sum } from '../../../core/statistics/summary';
import { pathsIn } from '../../../core/wizards/wizard';
import type { KeptRun } from '../../../engine/api';
import { Banner } from '../../common/banner';
import { EmptyState } from '../../common/empty-state';
import { Modal } from '../../common/modal';
import { fileName, localTime } from '../../common/names';
import { VerdictBadge } from '../../common/verdict-badge';
import { attempt, remember, useApp } from '../../state/app-state';
import { call } from '../../state/engine';
import { openPaths } from '../../state/results';
import { TrendCard } from './trend-card';

const mostListed = 200;

const titleOf = ({ name, headline, sample }: KeptRun): string => (sample ? 'Sample: ' : '') + (name || headline);

/** What else goes with a run that is deleted. */
function DeleteWarnings({ run }: { run: KeptRun }): ReactElement {
  const trails = useApp((state) => state.stored.wizards);
  const users = useApp((state) => state.catalogue.wizards).filter(({ id }) =>
    pathsIn(trails[id] ?? []).some((path) => fileName(path) === fileName(run.path)),
  );
  const warnings = [
    ...users.map(({ symptom }) => `The wizard “${symptom}” uses this run. You would have to repeat that step.`),
    ...(run.isBaseline ? ['It is the baseline that other runs are compared with.'] : []),
    ...(run.hasNotes ? ['Its notes are deleted with it.'] : []),
  ];
  return (
    <>
      {warnings.map((warning) => (
        <Banner key={warning} intent="warning">
          {warning}
        </Banner>
      ))}
    </>
  );
}

async function forget({ id, path }: KeptRun): Promise<void> {
  await call('deleteRun', id);
  remember(
    'recent',
    useApp.getState().stored.recent.filter((entry) => entry.path !== path),
  );
}

function RunRow({ run, change }: { run: KeptRun; change(action: () => Promise<unknown>): void }): ReactElement {
  const [asking, setAsking] = useState<'name' | 'delete' | null>(null);
  const [name, setName] = useState(run.name);
  const { id, isBaseline } = run;
  const close = (): void => setAsking(null);
  const confirm = (label: string, action: () => Promise<unknown>) => ({
    label,
    onConfirm(): void {
      close();
      change(action);
    },
  });
  const tool = (label: string, icon: ReactElement, onClick: () => void): ReactElement => (
    <Button appearance="subtle" size="small" title={label} aria-label={label} {...{ icon, onClick }} />
  );
  return (
    <tr>
      <th scope="row">
        <Link onClick={() => attempt(() => openPaths([run.path]))}>{titleOf(run)}</Link>
        <div className="muted small">
          {isBaseline && <strong>Baseline · </strong>}
          {run.isRedacted && 'Redacted · '}
          {localTime(run.createdAt)} · {run.sources.slice(0, 3).join(', ')}
          {run.sources.length > 3 && ` and ${run.sources.length - 3} more`}
        </div>
      </th>
      <td>{run.verdict && <VerdictBadge verdict={run.verdict} isShort />}</td>
      <td className="number">
        {run.problemCount}
        {run.changes && (
          <div className="muted small" style={{ whiteSpace: 'nowrap' }}>
            {run.changes.newCount} new, {run.changes.goneCount} gone
          </div>
        )}
      </td>
      <td className="number" style={{ whiteSpace: 'nowrap' }}>
        {tool(isBaseline ? 'Unpin' : 'Pin as the baseline', isBaseline ? <PinFilled /> : <PinRegular />, () =>
          change(() => call('changeRun', { id, isBaseline: !isBaseline })),
        )}
        {tool('Rename', <RenameRegular />, () => setAsking('name'))}
        {tool('Delete', <DeleteRegular />, () => setAsking('delete'))}
        {asking === 'name' && (
          <Modal
            title="Rename the run"
            confirm={confirm('Rename', () => call('changeRun', { id, name: name.trim() }))}
            onCancel={close}
          >
            <Input aria-label="Name" value={name} onChange={(_, { value }) => setName(value)} />
          </Modal>
        )}
        {asking === 'delete' && (
          <Modal title="Delete the run?" confirm={confirm('Delete', () => forget(run))} onCancel={close}>
            <p>{titleOf(run)}</p>
            <DeleteWarnings run={run} />
          </Modal>
        )}
      </td>
    </tr>
  );
}

export default function HistoryScreen(): ReactElement {
  const limitMb = useApp((state) => state.stored.settings.historyMb);
  const [runs, setRuns] = useState<KeptRun[] | null>(null);
  const [query, setQuery] = useState('');
  const [isCharted, setCharted] = useState(false);
  const change = (action: () => Promise<unknown>): void =>
    attempt(() => action().then(async () => setRuns(await call('listRuns', undefined))));
  useEffect(() => attempt(async () => setRuns(await call('listRuns', undefined))), []);

  const found = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/);
    const textOf = (run: KeptRun): string =>
      [run.name, run.headline, run.verdict, run.createdAt, localTime(run.createdAt), ...run.sources]
        .join(' ')
        .toLowerCase();
    return (runs ?? []).filter((run) => words.every((word) => textOf(run).includes(word)));
  }, [runs, query]);
  const ids = useMemo(() => found.map(({ id }) => id), [found]);

  return (
    <div className="page">
      <h1>History</h1>
      {runs?.length === 0 && (
        <EmptyState
          Icon={HistoryRegular}
          title="No run yet"
          text="Each run, and each set of files that you open, is kept here."
        />
      )}
      {runs && runs.length > 0 && (
        <>
          <div className="row">
            <SearchBox
              aria-label="Search the runs"
              placeholder="A name, a host or a date"
              value={query}
              onChange={(_, { value }) => setQuery(value)}
            />
            <ToggleButton checked={isCharted} onClick={() => setCharted(!isCharted)}>
              Chart a reading
            </ToggleButton>
            <span role="status" className="muted small">
              {found.length} of {runs.length} runs. They take {formatValue(bytes(sum(runs.map((run) => run.bytes))))} of{' '}
              {limitMb} MB.
            </span>
          </div>
          {isCharted && <TrendCard ids={ids} />}
          <div className="card">
            <table>
              <thead>
                <tr>
                  <th scope="col">Run</th>
                  <th scope="col">Verdict</th>
                  <th scope="col" className="number">
                    Problems
                  </th>
                  <th scope="col">
                    <span className="unseen">Actions</span>
                  </th>
                </tr>
              </thead>
              <tbody>
                {found.slice(0, mostListed).map((run) => (
                  <RunRow key={run.id} run={run} change={change} />
                ))}
              </tbody>
            </table>
          </div>
        </>
      )}
    </div>
  );
}
