import type { ReactElement } from 'react';
import type { Finding } from '../../../core/report/finding';
import { type Report, sampleNotice } from '../../../core/report/report';
import type { View } from '../../../core/report/view';
import { Views } from '../../common/view';
import { useJumper } from '../../state/explore';
import { useFocus } from '../../state/rejudge';
import { FindingList } from './finding-list';

interface AnswerProps {
  report: Report;
  /** Null for the comparison, or for several origins. */
  origin: string | null;
  views: View[];
  findings: Finding[];
}

const isDetail = ({ type }: View): boolean => type === 'table' || type === 'checklist';

/** The charts, then what they mean, then the rows behind them. */
export function Answer({ report, origin, views, findings }: AnswerProps): ReactElement {
  const onJump = useJumper()(origin);
  const charts = views
    .filter((view) => !isDetail(view))
    .sort((a, b) => Number(b.type === 'series') - Number(a.type === 'series'));
  const leading = charts.filter((chart, i) => i === 0 || (chart.group && chart.group === charts[0]?.group));
  const focus = useFocus();
  const caption = sampleNotice(report);
  return (
    <>
      <Views views={leading} caption={caption} onJump={onJump} focus={focus} />
      <FindingList
        title="What it means"
        findings={findings}
        plain={findings.every((finding) => finding.origin === origin)}
      />
      <Views
        views={[...charts.filter((chart) => !leading.includes(chart)), ...views.filter(isDetail)]}
        caption={caption}
        onJump={onJump}
      />
    </>
  );
}
