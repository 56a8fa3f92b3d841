import { Button, Select, Tab, TabList } from '@fluentui/react-components';
import { TableSearchRegular } from '@fluentui/react-icons';
import { lazy, type ReactElement, type ReactNode, Suspense, useEffect, useRef } from 'react';
import type { TableKind } from '../../../core/evidence/table';
import type { Overview, RowSelection } from '../../../engine/api';
import { EmptyState } from '../../common/empty-state';
import { useApp } from '../../state/app-state';
import { call } from '../../state/engine';
import { type ExploreState, unfiltered, useExplore } from '../../state/explore';
import { EventGrid } from './event-grid';
import { SqlBox } from './sql-box';
import { useLatest } from './use-latest';
import './explore.css';

const DensityChart = lazy(() => import('../../charts/density-chart'));

const askOverview = (selection: RowSelection): Promise<Overview> => call('tableOverview', { ...selection, bins: 260 });
const setRange = (rangeMs: RowSelection['rangeMs']): void => useExplore.setState({ rangeMs });
const number = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 1 });

/** The filters in words, since their columns may be out of sight. */
function describe({ filters, rangeMs }: RowSelection, { columns }: TableKind): string[] {
  const given = Object.entries(filters).filter(([, text]) => text !== '');
  return [
    ...(rangeMs ? [`${number(rangeMs[0])} to ${number(rangeMs[1])} ms`] : []),
    ...given.map(([name, text]) => `${columns[name]?.title} ${text}`),
  ];
}

function Events({
  kind,
  selection,
  modes,
}: {
  kind: TableKind;
  selection: RowSelection;
  modes: ReactNode;
}): ReactElement {
  const { value: overview, error } = useLatest(selection, askOverview);
  const { tables, position, rangeMs } = selection;
  const narrowing = describe(selection, kind);
  const counts = overview && `${number(overview.rowCount)} of ${number(overview.totalRowCount)} events`;
  return (
    <>
      <div className="row explore-bar">
        {modes}
        {tables.length > 1 && (
          <Select
            aria-label="File"
            size="small"
            value={position}
            onChange={(_, { value }) => useExplore.setState({ position: Number(value), rangeMs: null })}
          >
            {tables.map(({ id, source }, i) => (
              <option key={id} value={i}>
                {source}
              </option>
            ))}
          </Select>
        )}
        <span role="status" className="grow" title={narrowing.join('\n')}>
          <strong>{error ?? counts ?? 'Loading the events…'}</strong>{' '}
          <span className="muted">
            {narrowing.join(' · ') || (overview?.timeline && 'Drag across the timeline to narrow them.')}
          </span>
        </span>
        <Button size="small" disabled={narrowing.length === 0} onClick={() => useExplore.setState(unfiltered)}>
          Clear filters
        </Button>
      </div>
      <div className="explore-timeline" hidden={overview?.timeline === null}>
        <Suspense>
          {overview?.timeline && <DensityChart timeline={overview.timeline} rangeMs={rangeMs} onRange={setRange} />}
        </Suspense>
      </div>
      <EventGrid kind={kind} selection={selection} rowCount={overview?.rowCount ?? 0} />
    </>
  );
}

export function ExploreTab(): ReactElement {
  const { tables, position, filters, rangeMs, mode } = useExplore();
  const kind = useApp(({ catalogue }) => catalogue.tables.find(({ name }) => name === tables[position]?.name));
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: 'end' }), []);
  if (!kind) {
    return (
      <EmptyState
        Icon={TableSearchRegular}
        title="The events are not loaded"
        text="A snapshot keeps summaries, and not the events behind them. Open the original files to explore those."
      />
    );
  }

  const modes = (
    <TabList
      size="small"
      selectedValue={mode}
      onTabSelect={(_, { value }) => useExplore.setState({ mode: value as ExploreState['mode'] })}
    >
      <Tab value="events">Events</Tab>
      <Tab value="sql">SQL</Tab>
    </TabList>
  );
  return (
    <div ref={element} className={`stack explore ${mode}`}>
      {mode === 'events' ? (
        <Events kind={kind} selection={{ tables, position, filters, rangeMs }} modes={modes} />
      ) : (
        <>
          <div className="row explore-bar">{modes}</div>
          <SqlBox kind={kind} tables={tables} />
        </>
      )}
    </div>
  );
}
