import { Select } from '@fluentui/react-components';
import { type ReactElement, useEffect, useState } from 'react';
import type { Trend } from '../../../engine/api';
import { Banner } from '../../common/banner';
import { Views } from '../../common/view';
import { attempt } from '../../state/app-state';
import { call } from '../../state/engine';

/** Any reading across the runs that are listed. */
export function TrendCard({ ids, host }: { ids: string[]; host?: string }): ReactElement {
  const [metric, setMetric] = useState('');
  const [trend, setTrend] = useState<Trend>({ metrics: [], views: [], damaged: [] });
  useEffect(() => {
    let isLatest = true;
    attempt(() => call('trend', { ids, metric: metric || null, host }).then((result) => isLatest && setTrend(result)));
    return () => {
      isLatest = false;
    };
  }, [ids, metric, host]);
  return (
    <>
      <Select aria-label="Reading to chart" value={metric} onChange={(_, { value }) => setMetric(value)}>
        <option value="">Choose a reading</option>
        {trend.metrics.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </Select>
      {trend.damaged.length > 0 && (
        <Banner intent="warning">Left out, because they cannot be read: {trend.damaged.join(', ')}.</Banner>
      )}
      <Views views={trend.views} />
    </>
  );
}
