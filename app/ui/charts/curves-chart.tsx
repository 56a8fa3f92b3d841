import type { Theme } from '@fluentui/react-components';
import type { EChartsOption, LineSeriesOption } from 'echarts';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { formatPhrase, formatValue } from '../../core/report/format';
import type { CurvesView } from '../../core/report/view';
import { useTheme } from '../shell/theme';
import { ChartCard } from './chart-card';
import { lineLook, valueAxis } from './line-look';
import { type NamedSeries, sliderLook, tooltipLook } from './row-option';
import { useChart } from './use-chart';
import { useKeptZoom } from './zooms';

function seriesOf({ lines, limit }: CurvesView, theme: Theme): (NamedSeries & LineSeriesOption)[] {
  const xs = lines.flatMap(({ points }) => [points[0]?.[0] ?? 0, points.at(-1)?.[0] ?? 0]);
  const drawn = lines.map(({ label, side, points }, i) => {
    const { color, type } = lineLook(side, i);
    return {
      type: 'line',
      name: formatPhrase(label),
      color,
      data: points,
      symbolSize: points.length > 40 ? 0 : 5,
      lineStyle: { type },
    } as const;
  });
  const level = (limit ? [limit] : []).map(({ label, y }) => {
    const data = [0, Math.max(...xs)].map((x) => [x, y]);
    return {
      type: 'line',
      name: label,
      color: theme.colorNeutralForeground3,
      data,
      showSymbol: false,
      lineStyle: { type: 'dotted' },
    } as const;
  });
  return [...drawn, ...level];
}

function optionOf({ x, y, lines }: CurvesView, series: LineSeriesOption[], theme: Theme): EChartsOption {
  const most = (axis: 0 | 1): number =>
    lines.flatMap(({ points }) => points).reduce((top, point) => Math.max(top, point[axis]), 0);
  const line = ({ seriesName, value }: { seriesName?: string; value?: unknown }): string => {
    const [at = 0, amount = 0] = value as number[];
    return `${seriesName}: ${formatValue({ kind: y.kind, value: amount })} at ${formatValue({ kind: x.kind, value: at })}`;
  };
  return {
    animation: false,
    textStyle: { fontFamily: theme.fontFamilyBase },
    grid: { left: 64, right: 24, top: 32, bottom: 72 },
    xAxis: { ...valueAxis(x.title, x.kind, theme, most(0)), nameLocation: 'middle', nameGap: 26 },
    yAxis: valueAxis(y.title, y.kind, theme, most(1)),
    dataZoom: sliderLook(theme),
    tooltip: { ...tooltipLook(theme), formatter: (points) => [points].flat().map(line).join('\n') },
    series,
  };
}

export default function CurvesChart({ view, caption }: { view: CurvesView; caption: string | null }): ReactElement {
  const { theme } = useTheme();
  const [element, chart] = useChart();
  const [hidden, setHidden] = useState<string[]>([]);
  const series = useMemo(() => seriesOf(view, theme), [view, theme]);
  const option = useMemo(
    () =>
      optionOf(
        view,
        series.filter(({ name }) => !hidden.includes(name)),
        theme,
      ),
    [view, series, hidden, theme],
  );
  useEffect(() => chart?.setOption(option, { replaceMerge: ['series'] }), [chart, option]);
  useKeptZoom(chart, view);
  return (
    <ChartCard {...{ view, caption, chart, option, hidden }} legend={series} onHide={setHidden}>
      <div
        ref={element}
        role="img"
        aria-label={`${view.y.title} against ${view.x.title.toLowerCase()}`}
        style={{ height: 300 }}
      />
    </ChartCard>
  );
}
