import type { Theme } from '@fluentui/react-components';
import type { CustomSeriesRenderItem } from 'echarts';
import { groupBy } from '../../core/collections';
import { formatPhrase, formatValue } from '../../core/report/format';
import type { Bar, BarsView } from '../../core/report/view';
import { sideColours, sideNames } from '../common/side-label';
import type { NamedSeries, Rows } from './row-option';
import { ratioTicks, roundTicks } from './ticks';

/** A ratio is drawn as its logarithm, so that half and double are equally far from 1. */
function scaleOf({ kind }: BarsView): { toAxis(value: number): number; fromAxis(position: number): number } {
  return kind === 'ratio'
    ? { toAxis: Math.log2, fromAxis: (position) => 2 ** position }
    : { toAxis: Number, fromAxis: Number };
}

function lookOf({ side, muted }: Bar, { kind }: BarsView, theme: Theme): { name: string; color: string } {
  if (muted) return { name: 'Not established', color: theme.colorNeutralStroke1Pressed };
  if (side) return { name: kind === 'ratio' ? 'Clear difference' : sideNames[side], color: sideColours[side] };
  return { name: 'Median', color: '#2a9d8f' };
}

const whisker =
  (stroke: string): CustomSeriesRenderItem =>
  (_, api) => {
    const at = (dimension: number): number[] => api.coord([api.value(dimension), api.value(1)]);
    const [[left = 0, y = 0], [right = 0]] = [at(0), at(2)];
    const line = (x1: number, y1: number, x2: number, y2: number) => ({
      type: 'line' as const,
      shape: { x1, y1, x2, y2 },
      style: { stroke, lineWidth: 1.5 },
    });
    return {
      type: 'group',
      children: [line(left, y, right, y), line(left, y - 4, left, y + 4), line(right, y - 4, right, y + 4)],
    };
  };

/** Every datum is [position on the axis, row], and an interval adds its other end. */
function seriesOf(view: BarsView, theme: Theme): NamedSeries[] {
  const { toAxis } = scaleOf(view);
  const rows = view.bars.map((bar, row) => ({ bar, row, ...lookOf(bar, view, theme) }));
  const ink = theme.colorNeutralForeground1;

  const bars = [...groupBy(rows, ({ name }) => name)].map(([name, group]): NamedSeries => {
    const data = group.map(({ bar, row }) => [toAxis(bar.value), row]);
    return {
      type: 'bar',
      name,
      color: group[0].color,
      data,
      barGap: '-100%',
      barMaxWidth: 16,
      itemStyle: { borderRadius: 2 },
    };
  });
  const intervals = rows.flatMap(({ bar: { interval }, row }) =>
    interval ? [[toAxis(interval[0]), row, toAxis(interval[1])]] : [],
  );
  const samples = rows.flatMap(({ bar, row }) => bar.samples.map((sample) => [toAxis(sample), row]));

  const marks: NamedSeries[] = [
    {
      type: 'custom',
      name: '95% interval',
      color: ink,
      data: intervals,
      renderItem: whisker(ink),
      encode: { x: [0, 2], y: 1 },
      clip: true,
      z: 3,
    },
    { type: 'scatter', name: 'Samples', color: ink, data: samples, symbolSize: 5, itemStyle: { opacity: 0.55 }, z: 3 },
  ];
  return [...bars, ...marks.filter(({ data }) => Array.isArray(data) && data.length > 0)];
}

/** Two hosts a side can give an interval of 0.01× to 100×, which must not squeeze every bar to nothing. */
function ratioExtent({ bars }: BarsView): Pick<Rows, 'extent' | 'ticks'> {
  const values = bars.map(({ value }) => Math.log2(value));
  const ends = bars.flatMap(({ value, interval }) => interval ?? [value]).map(Math.log2);
  const low = Math.max(Math.min(...ends, -0.1), Math.min(...values, 0) - 2);
  const high = Math.min(Math.max(...ends, 0.1), Math.max(...values, 0) + 2);
  const step = high - low > 3 ? 1 : high - low > 1 ? 0.5 : 0.125;
  const [min, max] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  return { extent: { min, max }, ticks: ratioTicks(min, max) };
}

export function barRows(view: BarsView, theme: Theme): Rows {
  const format = (value: number): string => formatValue({ kind: view.kind, value });
  return {
    rows: view.bars.map(({ label, value, notes }) => ({
      label: formatPhrase(label),
      value: format(value),
      notes: notes.map(formatPhrase),
      jump: null,
    })),
    series: seriesOf(view, theme),
    formatAxis: (position) => format(scaleOf(view).fromAxis(position)),
    ...(view.kind === 'ratio' && ratioExtent(view)),
    ...(view.kind !== 'ratio' && { ticks: roundTicks(view.kind, Math.max(...view.bars.map(({ value }) => value))) }),
  };
}
