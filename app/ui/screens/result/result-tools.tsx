import { Button } from '@fluentui/react-components';
import { ArrowSwapRegular } from '@fluentui/react-icons';
import { type ReactElement, useState } from 'react';
import { retryOf } from '../../../core/snapshot/snapshot';
import type { Result } from '../../../engine/api';
import { attempt, useApp } from '../../state/app-state';
import { chooseSides, namesOn } from '../../state/results';
import { requestOf } from '../../state/run-stage';
import { CommandButton } from '../run/command-button';
import { ColumnsDialog } from './columns-dialog';
import { SidesDialog } from './sides-dialog';
import { SplitDialog } from './split-dialog';
import { ThresholdsDialog } from './thresholds-dialog';

type Tool = 'sides' | 'split' | 'thresholds' | 'columns';

/** The ways of judging a result afresh that apply to it. A table whose columns were guessed is asked about at once. */
export function ResultTools({ result }: { result: Result }): ReactElement {
  const { report, createdAt } = result;
  const diagnostics = useApp((state) => state.catalogue.diagnostics);
  const previews = requestOf.has(createdAt)
    ? result.previews.map(({ origin, preview }) => ({ file: origin.replace(/ \(.*\)$/, ''), preview }))
    : [];
  const table = previews.find(({ preview }) => preview.guessed) ?? previews[0];
  const [tool, setTool] = useState<Tool | null>(table?.preview.guessed ? 'columns' : null);

  const isTimed = result.isTimed && report.readings.length > 0;
  const thresholds = diagnostics
    .filter(({ id }) => report.sections.some(({ diagnostic }) => diagnostic === id))
    .flatMap((one) => one.thresholds);
  const swap = (): Promise<void> => chooseSides(result, namesOn('candidate', result), namesOn('baseline', result));
  const opener = (which: Tool, label: string): ReactElement => (
    <Button size="small" onClick={() => setTool(which)}>
      {label}
    </Button>
  );
  const hosts = report.origins.filter(({ kind }) => kind === 'host').map(({ name }) => name);
  const inputs = report.comparison
    ? { baseline: { hosts: namesOn('baseline', result) }, candidate: { hosts: namesOn('candidate', result) } }
    : { all: { hosts } };
  const run = result.settings.asked &&
    !result.isRedacted &&
    hosts.length === report.origins.length && { ...retryOf(result), inputs };
  const dialog = { result, onClose: () => setTool(null) };

  return (
    <>
      {report.comparison && (
        <Button size="small" icon={<ArrowSwapRegular />} onClick={() => attempt(swap)}>
          Swap sides
        </Button>
      )}
      {report.origins.length > 1 && opener('sides', report.comparison ? 'Choose sides…' : 'Compare these…')}
      {isTimed && !report.comparison && opener('split', 'Before and after…')}
      {table && opener('columns', 'Columns…')}
      {thresholds.length > 0 && result.hasEvidence && opener('thresholds', 'Thresholds…')}
      {run && <CommandButton run={run} isSmall />}
      {tool === 'sides' && <SidesDialog {...dialog} />}
      {tool === 'split' && <SplitDialog {...dialog} />}
      {tool === 'thresholds' && <ThresholdsDialog {...dialog} names={[...new Set(thresholds)]} />}
      {tool === 'columns' && table && <ColumnsDialog {...dialog} {...table} />}
    </>
  );
}
