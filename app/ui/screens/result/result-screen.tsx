import { Button, Tab, TabList } from '@fluentui/react-components';
import { DataBarHorizontalRegular } from '@fluentui/react-icons';
import { type ReactElement, useEffect, useState } from 'react';
import { byUrgency, isGap } from '../../../core/report/finding';
import { formatPhrase } from '../../../core/report/format';
import type { Report } from '../../../core/report/report';
import type { TableView } from '../../../core/report/view';
import { fleetRanking } from '../../../core/report-views/fleet-ranking';
import { readingsOffPage, readingsTable } from '../../../core/report-views/reading-views';
import type { Result } from '../../../engine/api';
import { EmptyState } from '../../common/empty-state';
import { View } from '../../common/view';
import { attempt, goTo, useApp } from '../../state/app-state';
import { call } from '../../state/engine';
import { useJumper } from '../../state/explore';
import { chooseAndOpen } from '../../state/results';
import { ExploreTab } from '../explore/explore-tab';
import { ComparisonTab } from './comparison-tab';
import { FindingDrawer } from './finding-drawer';
import { FindingList } from './finding-list';
import { FollowUps, ShownReport } from './follow-ups';
import { HostGrid } from './host-grid';
import { NotesTab } from './notes-tab';
import { ReportNotices } from './report-notices';
import { ResultHeader } from './result-header';
import { ResultTools } from './result-tools';
import { Retry } from './retry';
import { SectionTab } from './section-tab';
import { TimingChart } from './timing-chart';
import './result.css';

interface ResultTab {
  id: string;
  label: string;
  content: ReactElement;
}

/** Only the tabs that have something to show, with the answer's own first. */
function tabsOf(result: Result, changes: TableView | null): ResultTab[] {
  const { report } = result;
  const { comparison, findings, readings, origins } = report;
  const problems = findings.filter(({ outcome }) => outcome === 'problem');
  const gaps = findings.filter(isGap);
  const ranking = fleetRanking(report);
  const timed = readingsOffPage(report).some(({ role }) => role === 'cost');
  const leads = ({ diagnostic }: Report['sections'][number]): number => Number(diagnostic === report.lead);
  const pages = report.sections
    .filter(({ page }) => page)
    .sort((a, b) => leads(b) - leads(a))
    .map(({ diagnostic, title }) => ({
      id: diagnostic,
      label: title,
      content: (
        <>
          {diagnostic === report.lead && (
            <FindingList
              title="New since the last check"
              findings={problems.filter(({ standing }) => standing === 'new')}
              most={3}
            />
          )}
          <SectionTab key={`${diagnostic} ${origins.length}`} report={report} diagnostic={diagnostic} />
        </>
      ),
    }));
  // Across several hosts, the grid says more than one host's page does.
  const pagesLead =
    origins.length === 1 ||
    result.settings.review !== undefined ||
    report.surveys.length > 0 ||
    origins.some(({ kind }) => kind === 'path');
  const tabs = [
    comparison && {
      id: 'comparison',
      label: 'Comparison',
      content: <ComparisonTab report={report} comparison={comparison} />,
    },
    ...(pagesLead ? pages : []),
    findings.length > 0 &&
      (origins.length > 2 || pages.length < report.sections.length) && {
        id: 'grid',
        label: 'Hosts and checks',
        content: <HostGrid report={report} />,
      },
    ...(pagesLead ? [] : pages),
    result.tables.length > 0 && { id: 'explore', label: 'Explore', content: <ExploreTab /> },
    timed && !comparison && { id: 'timings', label: 'Timings', content: <TimingChart report={report} /> },
    problems.length > 0 && {
      id: 'problems',
      label: `Problems (${problems.length})`,
      content: (
        <>
          {ranking && <View view={ranking} />}
          <FindingList title="Problems" findings={problems} />
        </>
      ),
    },
    gaps.length > 0 && {
      id: 'gaps',
      label: `Not checked (${gaps.length})`,
      content: <FindingList title="Not checked" findings={gaps} />,
    },
    changes && { id: 'changes', label: formatPhrase(changes.title), content: <View view={changes} /> },
    readings.length > 0 && {
      id: 'readings',
      label: 'Readings',
      content: <View view={readingsTable(readings, origins)} />,
    },
    {
      id: 'notes',
      label: result.notes ? 'Notes (1)' : 'Notes',
      content: <NotesTab key={result.id} result={result} />,
    },
  ];
  return tabs.filter((tab) => !!tab);
}

/** One result can lead straight to another, whose headline must be in sight. */
const fromTheTop = (page: HTMLElement | null): void => page?.closest('main')?.scrollTo(0, 0);

function ResultPage({ result, savedAs }: { result: Result; savedAs: string | null }): ReactElement {
  const { id: resultId, report } = result;
  const chosenTab = useApp((state) => state.resultTab);
  const [changes, setChanges] = useState<TableView | null>(null);
  useEffect(() => attempt(async () => setChanges(await call('sinceBaseline', resultId))), [resultId]);
  const jumper = useJumper();
  const tabs = tabsOf(result, changes);
  const [worst] = report.findings.filter(({ diagnostic }) => diagnostic === report.lead).sort(byUrgency);
  const tab = tabs.find(({ id }) => id === chosenTab) ?? tabs[0];

  return (
    <div className="page result" ref={fromTheTop}>
      <ResultHeader result={result} savedAs={savedAs}>
        <ResultTools result={result} />
      </ResultHeader>
      {worst && <FollowUps finding={worst} />}
      <ReportNotices report={report} />
      <Retry result={result} />
      <div className="row result-tabs">
        <TabList
          className="grow"
          selectedValue={tab?.id}
          onTabSelect={(_, { value }) => useApp.setState({ resultTab: String(value) })}
        >
          {tabs.map(({ id, label }) => (
            <Tab key={id} value={id}>
              {label}
            </Tab>
          ))}
        </TabList>
      </div>
      <div role="tabpanel" aria-label={tab?.label} className="stack" style={{ gap: 12 }}>
        {tab?.content}
      </div>
      <FindingDrawer report={report} jumper={jumper} />
    </div>
  );
}

export default function ResultScreen(): ReactElement {
  const shown = useApp((state) => state.shown);
  if (shown)
    return (
      <ShownReport value={shown.result.report}>
        <ResultPage key={shown.result.createdAt} {...shown} />
      </ShownReport>
    );
  return (
    <div className="page">
      <h1>Result</h1>
      <EmptyState
        Icon={DataBarHorizontalRegular}
        title="No result yet"
        text="Run probes on some hosts, or open a snapshot that you or a colleague saved."
      >
        <Button appearance="primary" onClick={() => goTo('run')}>
          Check hosts
        </Button>
        <Button onClick={() => attempt(() => chooseAndOpen('evidence'))}>Open files…</Button>
      </EmptyState>
    </div>
  );
}
