import { type ReactElement, useEffect } from 'react';
import type { Overview } from '../../engine/api';
import { useTheme } from '../shell/theme';
import { formatMs } from './duration-rows';
import { tooltipLook } from './row-option';
import { roundTicks } from './ticks';
import { useChart } from './use-chart';

type Range = [number, number];

interface DensityProps {
  timeline: NonNullable<Overview['timeline']>;
  rangeMs: Range | null;
  onRange(rangeMs: Range | null): void;
}

/** Events over time. A drag selects a range, and a click clears it. */
export default function DensityChart({ timeline, rangeMs, onRange }: DensityProps): ReactElement {
  const { theme } = useTheme();
  const [element, chart] = useChart();

  const { startMs, binMs, counts } = timeline;
  const endMs = startMs + binMs * counts.length;

  useEffect(() => {
    const color = theme.colorNeutralForeground2;
    chart?.setOption({
      animation: false,
      textStyle: { fontFamily: theme.fontFamilyBase },
      grid: { left: 16, right: 24, top: 2, bottom: 22, outerBoundsMode: 'none' },
      xAxis: {
        type: 'value',
        min: startMs,
        max: endMs,
        axisLabel: { color, hideOverlap: true, formatter: formatMs, ...roundTicks('duration', endMs) },
        axisTick: roundTicks('duration', endMs),
        splitLine: { show: false },
      },
      yAxis: { type: 'value', show: false, max: 'dataMax' },
      brush: {
        xAxisIndex: 0,
        toolbox: [],
        outOfBrush: { colorAlpha: 0.35 },
        brushStyle: { color: '#2a9d8f22', borderColor: color },
      },
      tooltip: {
        ...tooltipLook(theme),
        formatter: ([{ value }]: [{ value: Range }]) =>
          `${value[1].toLocaleString('en-US')} events at ${formatMs(value[0])}`,
      },
      series: { type: 'bar', color: '#2a9d8f', barWidth: 3, barMinHeight: 2 },
    });
    chart?.dispatchAction({ type: 'takeGlobalCursor', key: 'brush', brushOption: { brushType: 'lineX' } });
    chart?.dispatchAction({
      type: 'brush',
      areas: rangeMs ? [{ brushType: 'lineX', xAxisIndex: 0, coordRange: rangeMs }] : [],
    });
  }, [chart, startMs, endMs, rangeMs, theme]);

  // Redrawing takes longer than the grid's rows take to come, so it lets them go first.
  useEffect(() => {
    const data = counts.flatMap((count, bin) => (count > 0 ? [[startMs + (bin + 0.5) * binMs, count]] : []));
    const timer = setTimeout(() => chart?.setOption({ series: { data } }), 80);
    return () => clearTimeout(timer);
  }, [chart, startMs, binMs, counts]);

  useEffect(() => {
    chart?.on('brushEnd', (event) =>
      onRange((event as { areas: { coordRange: Range }[] }).areas[0]?.coordRange ?? null),
    );
    return () => void (chart?.isDisposed() || chart?.off('brushEnd'));
  }, [chart, onRange]);

  return <div ref={element} role="img" aria-label="Events over time" style={{ height: '100%' }} />;
}
