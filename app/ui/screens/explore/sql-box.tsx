import { Button, Textarea } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import { messageOf } from '../../../core/errors';
import { columnNames, type TableKind } from '../../../core/evidence/table';
import type { TableView } from '../../../core/report/view';
import type { NamedTable, SqlResult } from '../../../engine/api';
import { Banner } from '../../common/banner';
import { View } from '../../common/view';
import { bridge, call } from '../../state/engine';
import { useExplore } from '../../state/explore';

const mostRows = 1000;

function tableOf({ columns, rows, truncated }: SqlResult): TableView {
  const text = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return {
    type: 'table',
    title: [truncated ? 'The first 1,000 rows' : `${rows.length} ${rows.length === 1 ? 'row' : 'rows'}`],
    columns: columns.map((name) => [name]),
    rows: rows.map((row) =>
      row.map((value) => [typeof value === 'number' ? { kind: 'id', value } : text(value).slice(0, 1000)]),
    ),
    ...(truncated && { note: ['"jumpbench query" prints them all.'] }),
  };
}

export function SqlBox({ kind, tables }: { kind: TableKind; tables: NamedTable[] }): ReactElement {
  const example = `SELECT ${Object.entries(kind.columns).find(([, { storage }]) => storage === 'text')?.[0]}, count(*) AS events\nFROM ${kind.name}\nGROUP BY ALL ORDER BY events DESC`;
  const sql = useExplore((state) => state.sql) ?? example;
  const [outcome, setOutcome] = useState<SqlResult | { error: string } | 'running' | null>(null);

  function run(): void {
    if (outcome === 'running') return;
    setOutcome('running');
    call('sql', { tables, sql, limit: mostRows }).then(setOutcome, (error) => setOutcome({ error: messageOf(error) }));
  }

  function result(): ReactElement | null {
    if (outcome === null || outcome === 'running') return null;
    if ('error' in outcome)
      return (
        <Banner intent="error">
          <span role="alert" className="sql-error">
            {outcome.error}
          </span>
        </Banner>
      );
    return outcome.rows.length > 0 ? <View view={tableOf(outcome)} /> : <p className="card muted">No rows.</p>;
  }

  return (
    <>
      <Textarea
        className="sql"
        aria-label="SQL"
        rows={4}
        resize="vertical"
        value={sql}
        onChange={(_, { value }) => useExplore.setState({ sql: value })}
        onKeyDown={({ key, ctrlKey }) => key === 'Enter' && ctrlKey && run()}
      />
      <div className="row">
        <Button appearance="primary" title="Ctrl+Enter" onClick={outcome === 'running' ? () => bridge.cancel() : run}>
          {outcome === 'running' ? 'Cancel' : 'Run the query'}
        </Button>
        <span className="grow muted small">
          One SELECT on {kind.name}: {columnNames(kind).join(', ')}.
        </span>
      </div>
      {result()}
    </>
  );
}
