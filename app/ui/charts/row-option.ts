import type { Theme } from '@fluentui/react-components';
import type {
  DataZoomComponentOption,
  EChartsOption,
  SeriesOption,
  TooltipComponentOption,
  XAXisComponentOption,
  YAXisComponentOption,
} from 'echarts';
import type { Jump } from '../../core/evidence/table';

export type NamedSeries = SeriesOption & { name: string; color: string };

/** A chart with a labelled row for each thing. In every series, a datum starts [position on the axis, row]. */
export interface Rows {
  rows: { label: string; value: string; notes: string[]; jump: Jump | null }[];
  series: NamedSeries[];
  formatAxis(position: number): string;
  ticks?: { customValues?: number[] };
  extent?: Pick<XAXisComponentOption, 'min' | 'max'>;
}

const rowHeight = 25;
const axisAndSliderHeight = 58;

export const chartHeight = ({ rows }: Rows): number => rows.length * rowHeight + axisAndSliderHeight + 6;

export function tooltipLook(theme: Theme): TooltipComponentOption {
  return {
    trigger: 'axis',
    // Drawn on the canvas, so that no host's name is ever read as HTML.
    renderMode: 'richText',
    confine: true,
    backgroundColor: theme.colorNeutralBackground1,
    borderColor: theme.colorNeutralStroke1,
    textStyle: { color: theme.colorNeutralForeground1, fontSize: 12 },
  };
}

export function sliderLook(theme: Theme): DataZoomComponentOption {
  return {
    type: 'slider',
    xAxisIndex: 0,
    filterMode: 'none',
    height: 14,
    bottom: 8,
    showDataShadow: false,
    showDetail: false,
    brushSelect: false,
    borderColor: theme.colorNeutralStroke2,
    fillerColor: theme.colorNeutralStroke3,
    handleStyle: { color: theme.colorNeutralBackground1, borderColor: theme.colorNeutralForeground2 },
  };
}

export function rowOption({ rows, series, formatAxis, ticks, extent }: Rows, theme: Theme): EChartsOption {
  const color = theme.colorNeutralForeground2;

  const rowAxis = (texts: string[], changes: YAXisComponentOption): YAXisComponentOption =>
    ({ type: 'category', inverse: true, data: texts, axisTick: { show: false }, ...changes }) as YAXisComponentOption;

  function tooltip(index: number): string {
    const row = rows[index];
    return row ? [`${row.label}: ${row.value}`, ...row.notes].join('\n') : '';
  }

  return {
    // Animation over a remote session only costs bandwidth.
    animation: false,
    textStyle: { fontFamily: theme.fontFamilyBase },
    grid: {
      left: 4,
      right: 4,
      top: 4,
      bottom: axisAndSliderHeight - 22,
      outerBoundsMode: 'same',
      outerBoundsContain: 'axisLabel',
    },
    xAxis: {
      type: 'value',
      axisLabel: { color, hideOverlap: true, formatter: formatAxis, ...ticks },
      axisTick: ticks,
      splitLine: { lineStyle: { color: theme.colorNeutralStroke2 } },
      ...extent,
    },
    yAxis: [
      rowAxis(
        rows.map(({ label }) => label),
        {
          axisLabel: { color, interval: 0, width: 300, overflow: 'truncate', fontSize: 13 },
          axisLine: { lineStyle: { color } },
        },
      ),
      rowAxis(
        rows.map(({ value }) => value),
        {
          axisLabel: { color: theme.colorNeutralForeground1, interval: 0, fontWeight: 600, fontSize: 13 },
          axisLine: { show: false },
          axisPointer: { show: false },
        },
      ),
    ],
    dataZoom: sliderLook(theme),
    tooltip: {
      ...tooltipLook(theme),
      axisPointer: { type: 'shadow', axis: 'y' },
      formatter: (points) => tooltip(Number(([points].flat()[0]?.value as number[] | undefined)?.[1])),
    },
    series,
  };
}
