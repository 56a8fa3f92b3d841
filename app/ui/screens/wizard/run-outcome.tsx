import { Button } from '@fluentui/react-components';
import { type ReactElement, useCallback, useEffect, useMemo, useState } from 'react';
import { isProblem } from '../../../core/judging/check';
import { byUrgency, isGap, notCheckedId } from '../../../core/report/finding';
import { sampleNotice } from '../../../core/report/report';
import { costTable, ratioBars } from '../../../core/report-views/comparison-views';
import type { RunAnswer } from '../../../core/wizards/wizard';
import type { Result } from '../../../engine/api';
import { VerdictBadge } from '../../common/verdict-badge';
import { View, Views } from '../../common/view';
import { attempt } from '../../state/app-state';
import { readEvidence, saveSnapshot, showResult } from '../../state/results';
import { FindingDrawer } from '../result/finding-drawer';
import { FindingList } from '../result/finding-list';
import { ShownReport } from '../result/follow-ups';
import { ReportNotices } from '../result/report-notices';
import { useEvents } from './use-events';
import '../result/result.css';

/** A comparison's ratios. Otherwise the picture behind the worst finding, and the problems and gaps. */
function Gist({ result, run }: { result: Result; run: RunAnswer }): ReactElement {
  const { report } = result;
  const { jumper, dialog } = useEvents(result, run);
  const { comparison, findings, views } = report;
  const explained = views.find(({ origin, view }) => origin === null && view.type === 'curves')?.view;
  const ratios = useMemo(() => comparison && ratioBars(comparison), [comparison]);
  const judged = findings.filter(({ outcome }) => outcome === 'problem' || outcome === 'ok').sort(byUrgency);
  const lead = judged.find(({ diagnostic }) => diagnostic === report.lead) ?? judged[0];
  const fleet = report.surveys.find(({ diagnostic }) => diagnostic === lead?.diagnostic)?.view;
  const chart =
    explained ??
    ratios ??
    (fleet?.type === 'table' ? fleet : null) ??
    views.find((one) => one.diagnostic === lead?.diagnostic && one.origin === lead.origin)?.view;
  const amiss = findings.filter((one) => isProblem(one) || (isGap(one) && one.id !== notCheckedId)).sort(byUrgency);
  return (
    <>
      {/* A whole site's tiles would push the findings out of sight. */}
      {chart && chart.type !== 'tiles' && <View view={chart} caption={sampleNotice(report)} />}
      {!comparison && <FindingList title="Findings" findings={amiss.length > 0 ? amiss : findings} />}
      {comparison && <FindingList title="Findings" findings={findings.filter(({ origin }) => origin === null)} />}
      <Views
        views={views
          .filter(({ origin, view }) => view.type === 'checklist' || (origin === null && view.type === 'table'))
          .map(({ view }) => view)}
      />
      {comparison && <View view={costTable(comparison)} />}
      <FindingDrawer report={report} jumper={jumper} />
      {dialog}
    </>
  );
}

/** What a run step found, read back from where it was kept, so that it is there after a restart too. */
export function RunOutcome({ run, charted = true }: { run: RunAnswer; charted?: boolean }): ReactElement {
  const [result, setResult] = useState<Result | null>(null);
  const open = useCallback(() => readEvidence({ paths: [run.snapshotPath] }), [run.snapshotPath]);
  useEffect(() => attempt(async () => setResult(await open())), [open]);
  return (
    <>
      <div className="card row">
        <div className="grow">
          {result && <VerdictBadge verdict={result.report.verdict} />}
          <h3>{run.headline}</h3>
        </div>
        <Button disabled={!result} onClick={() => attempt(async () => showResult(await open()))}>
          Open the result
        </Button>
        <Button disabled={!result} onClick={() => attempt(async () => saveSnapshot(await open()))}>
          Save snapshot…
        </Button>
      </div>
      {result && <ReportNotices report={result.report} />}
      {charted && result && (
        <ShownReport value={result.report}>
          <Gist key={result.id} result={result} run={run} />
        </ShownReport>
      )}
    </>
  );
}
