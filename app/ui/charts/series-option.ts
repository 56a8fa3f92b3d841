import type { Theme } from '@fluentui/react-components';
import type { BarSeriesOption, CustomSeriesOption, EChartsOption, LineSeriesOption } from 'echarts';
import type { Period } from '../../core/evidence/period';
import { formatPhrase, formatValue } from '../../core/report/format';
import type { NumericKind } from '../../core/report/value';
import type { SeriesView } from '../../core/report/view';
import { type Point, pointsOf, type SeriesMode, thinned } from '../../core/report-views/series-modes';
import { lineLook, valueAxis } from './line-look';
import { sliderLook, tooltipLook } from './row-option';
import { roundTicks } from './ticks';

export type Range = [fromMs: number, untilMs: number];

export interface Trace {
  name: string;
  color: string;
  panel: number;
  kind: NumericKind;
  isPeaks: boolean;
  points: Point[];
}

const [firstPanelHeight, panelHeight, titleHeight, axisAndSliderHeight] = [120, 54, 30, 56];
const columns = 450;
const mostLabelledMarks = 12;
/** A few samples that lie far apart make no line. */
const mostDots = 40;

const topOf = (panel: number): number =>
  titleHeight + (panel > 0 ? firstPanelHeight + titleHeight + (panel - 1) * (panelHeight + titleHeight) : 0);
export const seriesHeight = ({ panels }: SeriesView): number =>
  topOf(panels.length) - titleHeight + axisAndSliderHeight;

export function extentOf({ panels, stepMs }: SeriesView): Range {
  const lines = panels.flatMap((panel) => panel.lines);
  return [
    Math.min(...lines.map(({ timesMs }) => timesMs[0] ?? Infinity)),
    Math.max(...lines.map(({ timesMs }) => timesMs.at(-1) ?? 0)) + stepMs,
  ];
}

export function tracesOf(view: SeriesView, mode: SeriesMode, period: Period): Trace[] {
  const names = [...new Set(view.panels.flatMap(({ lines }) => lines.map(({ label }) => formatPhrase(label))))];
  return view.panels.flatMap(({ kind, lines }, panel) =>
    lines.flatMap((line) => {
      const name = formatPhrase(line.label);
      const { color } = lineLook(line.side, names.indexOf(name));
      const modes = mode === 'raw' && line.peaks && panel === 0 ? (['peaks', mode] as const) : [mode];
      return modes.map((one) => ({
        name,
        color,
        panel,
        kind,
        isPeaks: one === 'peaks',
        points: pointsOf(line, one, view, period),
      }));
    }),
  );
}

/** Only what is in sight is handed to the chart, on the hosts' clock. */
export function linesOf(traces: Trace[], range: Range, view: SeriesView): (LineSeriesOption | BarSeriesOption)[] {
  const { isCounts, stepMs, zoneOffsetMs } = view;
  if (isCounts)
    return traces.map(({ name, color, points }) => ({
      type: 'bar',
      name,
      color,
      stack: 'counts',
      barMinWidth: 3,
      emphasis: { disabled: true },
      data: points.map(([atMs, value]) => [atMs + stepMs / 2 + zoneOffsetMs, value]),
    }));
  return traces.map(({ name, color, panel, isPeaks, points }) => ({
    type: 'line',
    name,
    color,
    xAxisIndex: panel,
    yAxisIndex: panel,
    data: thinned(points, range, columns).map(([atMs, value]) => [atMs + zoneOffsetMs, value]),
    showSymbol: points.length <= mostDots,
    lineStyle: { width: isPeaks ? 1 : 1.5, opacity: isPeaks ? 0.3 : 1 },
    emphasis: { disabled: true },
  }));
}

/** Each panel's axis follows what is in sight. */
export function ticksOf(traces: Trace[], [fromMs, untilMs]: Range, { panels }: SeriesView) {
  return panels.map(({ kind }, i) => {
    const most = traces
      .flatMap(({ panel, points }) => (panel === i ? points : []))
      .reduce((top, [atMs, value]) => (atMs >= fromMs && atMs <= untilMs ? Math.max(top, value ?? 0) : top), 0);
    const ticks = roundTicks(kind, most, i === 0 ? 5 : 2);
    return { axisLabel: ticks, axisTick: ticks };
  });
}

/** Dashed lines across the first panel. Many marks would bury their labels, and so get none. */
export function marksOf({ marks = [], zoneOffsetMs }: SeriesView, theme: Theme): CustomSeriesOption[] {
  const color = theme.colorNeutralForeground3;
  const renderItem: CustomSeriesOption['renderItem'] = ({ dataIndex }, api) => {
    const [[x = 0], y] = [api.coord([api.value(0), 0]), topOf(0)];
    const text = marks.length <= mostLabelledMarks ? (marks[dataIndex]?.label ?? '') : '';
    return {
      type: 'group',
      children: [
        {
          type: 'line',
          shape: { x1: x, y1: y, x2: x, y2: y + firstPanelHeight },
          style: { stroke: color, lineDash: [4, 3] },
        },
        { type: 'text', style: { text, x: x + 4, y: y + 4, fill: color, fontFamily: theme.fontFamilyBase } },
      ],
    };
  };
  const data = marks.map(({ atMs }) => [atMs + zoneOffsetMs, 0]);
  return marks.length > 0
    ? [{ type: 'custom', silent: true, clip: true, tooltip: { show: false }, data, renderItem }]
    : [];
}

export const clockText = (wallMs: number): string => new Date(wallMs).toISOString().slice(0, 16).replace('T', ' ');

/** All but the lines. */
export function frameOf(view: SeriesView, traces: Trace[], theme: Theme): EChartsOption {
  const { panels, zoneOffsetMs } = view;
  const [min, max] = extentOf(view).map((atMs) => atMs + zoneOffsetMs);

  function tooltip(points: { seriesIndex?: number; value?: unknown }[]): string {
    const lines = points.flatMap(({ seriesIndex = 0, value }) => {
      const [trace, amount] = [traces[seriesIndex], (value as Point)[1]];
      return trace && amount !== null && (amount > 0 || !view.isCounts)
        ? [`${trace.name}${trace.isPeaks ? ', highest' : ''}: ${formatValue({ kind: trace.kind, value: amount })}`]
        : [];
    });
    const atMs = (points[0]?.value as Point | undefined)?.[0] ?? 0;
    return [clockText(view.isCounts ? atMs - view.stepMs / 2 : atMs), ...lines].join('\n');
  }

  return {
    animation: false,
    useUTC: true,
    textStyle: { fontFamily: theme.fontFamilyBase },
    grid: panels.map((_, i) => ({
      left: 72,
      right: 32,
      top: topOf(i),
      height: i === 0 ? firstPanelHeight : panelHeight,
      outerBoundsMode: 'none',
    })),
    xAxis: panels.map((_, i) => ({
      type: 'time',
      gridIndex: i,
      min,
      max,
      axisLabel: {
        show: i === panels.length - 1,
        color: theme.colorNeutralForeground2,
        hideOverlap: true,
        formatter: { day: '{ee} {d} {MMM}' },
      },
      axisLine: { lineStyle: { color: theme.colorNeutralStroke1 } },
    })),
    yAxis: panels.map(({ title, kind, lines }, i) => {
      const axis = valueAxis(formatPhrase(title), kind, theme);
      return {
        ...axis,
        gridIndex: i,
        splitNumber: i === 0 ? 5 : 2,
        minInterval:
          view.isCounts || (kind === 'count' && lines.every(({ values }) => values.every(Number.isInteger))) ? 1 : 0,
        nameGap: 10,
        nameTextStyle: { ...axis.nameTextStyle, align: 'left' },
      };
    }),
    dataZoom: {
      ...sliderLook(theme),
      xAxisIndex: panels.map((_, i) => i),
      brushSelect: true,
      moveHandleSize: 0,
      throttle: 30,
    },
    tooltip: { ...tooltipLook(theme), formatter: (points) => tooltip([points].flat()) },
  };
}
