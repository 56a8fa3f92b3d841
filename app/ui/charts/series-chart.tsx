import { Button, Checkbox, Select } from '@fluentui/react-components';
import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { uniqueBy } from '../../core/collections';
import { businessHours, isWhole, type Period, wholePeriod } from '../../core/evidence/period';
import { formatPhrase, formatValue } from '../../core/report/format';
import { durationMs } from '../../core/report/phrase';
import type { SeriesView } from '../../core/report/view';
import { type SeriesMode, seriesModes } from '../../core/report-views/series-modes';
import { useTheme } from '../shell/theme';
import type { Focus } from '../state/rejudge';
import { ChartCard } from './chart-card';
import {
  clockText,
  extentOf,
  frameOf,
  linesOf,
  marksOf,
  type Range,
  seriesHeight,
  ticksOf,
  tracesOf,
} from './series-option';
import { useChart } from './use-chart';

/** The figures wait until the zoom has come to rest. */
const settleMs = 350;

interface SeriesProps {
  view: SeriesView;
  caption: string | null;
  focus?: Focus;
}

/** Panels with one zoom. The range in sight, and the choice of hours, become the result's period. */
export default function SeriesChart({ view, caption, focus }: SeriesProps): ReactElement {
  const { theme } = useTheme();
  const [element, chart] = useChart();
  const [hidden, setHidden] = useState<string[]>([]);
  const [mode, setMode] = useState<SeriesMode>('raw');
  const [period, setPeriod] = useState(focus?.period ?? wholePeriod);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  const [firstMs, lastMs] = useMemo(() => extentOf(view), [view]);
  const { hours, weekdaysOnly } = period;
  const range: Range = [period.fromMs ?? firstMs, period.untilMs ?? lastMs];
  const all = useMemo(
    () => tracesOf(view, mode, { ...wholePeriod, hours, weekdaysOnly }),
    [view, mode, hours, weekdaysOnly],
  );
  const traces = useMemo(() => all.filter(({ name }) => !hidden.includes(name)), [all, hidden]);
  const frame = useMemo(() => frameOf(view, traces, theme), [view, traces, theme]);
  const percentAt = (atMs: number): number => (100 * (atMs - firstMs)) / (lastMs - firstMs);
  const dataZoom = { ...frame.dataZoom, start: percentAt(range[0]), end: percentAt(range[1]) };
  const option = {
    ...frame,
    dataZoom,
    series: [...linesOf(traces, range, view), ...marksOf(view, theme)],
  };

  function choose(changes: Partial<Period>): void {
    const next = { ...period, ...changes };
    setPeriod(next);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => focus?.onChange?.(next), settleMs);
  }

  const drawnFrame = useRef<typeof frame>(null);
  useEffect(() => {
    if (!chart) return;
    // A zoom changes only the lines, which is much quicker than the whole.
    if (drawnFrame.current !== frame) chart.setOption(option, { replaceMerge: ['series', 'grid', 'xAxis', 'yAxis'] });
    chart.setOption({ series: option.series, yAxis: ticksOf(traces, range, view) });
    drawnFrame.current = frame;
    chart.on('datazoom', (event) => {
      const { start, end } = event as { start: number; end: number };
      const at = (percent: number): number => Math.round(firstMs + (percent / 100) * (lastMs - firstMs));
      choose({ fromMs: start > 0 ? at(start) : null, untilMs: end < 100 ? at(end) : null });
    });
    return () => void (chart.isDisposed() || chart.off('datazoom'));
  });

  function reset(): void {
    chart?.dispatchAction({ type: 'dataZoom', start: 0, end: 100 });
    choose(wholePeriod);
  }

  const [from, until] = range.map((atMs) => clockText(atMs + view.zoneOffsetMs));
  const description = view.panels.map(({ title }) => formatPhrase(title)).join(', ');
  return (
    <ChartCard
      {...{ view, caption, chart, option, hidden }}
      legend={uniqueBy(all, ({ name }) => name)}
      onHide={setHidden}
    >
      {focus && (
        <div className="row tools">
          {!view.isCounts && (
            <Select
              size="small"
              aria-label="View"
              value={mode}
              onChange={(_, { value }) => setMode(value as SeriesMode)}
            >
              {Object.entries(seriesModes).map(([id, name]) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          )}
          <Checkbox
            label={`${(hours ?? businessHours).join(':00 to ')}:00`}
            checked={hours !== null}
            onChange={(_, { checked }) => choose({ hours: checked ? businessHours : null })}
          />
          <Checkbox
            label="Weekdays"
            checked={weekdaysOnly}
            onChange={(_, { checked }) => choose({ weekdaysOnly: checked === true })}
          />
          <span role="status" className="grow muted small">
            {focus.onChange ? 'Figures from' : 'From'} {from} to {until}, in steps of{' '}
            {formatValue(durationMs(view.stepMs))}
          </span>
          <Button size="small" disabled={isWhole(period)} onClick={reset}>
            Whole period
          </Button>
        </div>
      )}
      <div ref={element} role="img" aria-label={`${description}, over time`} style={{ height: seriesHeight(view) }} />
    </ChartCard>
  );
}
