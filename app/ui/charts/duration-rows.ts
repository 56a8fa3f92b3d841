import type { CustomSeriesRenderItem } from 'echarts';
import { groupBy } from '../../core/collections';
import { formatPhrase, formatValue } from '../../core/report/format';
import { durationMs } from '../../core/report/phrase';
import { type PartsView, spanLength, type TimelineView } from '../../core/report/view';
import { sum } from '../../core/statistics/summary';
import type { NamedSeries, Rows } from './row-option';
import { roundTicks } from './ticks';

/** Safe for every kind of colour vision, and apart from the blue and orange that mean baseline and candidate. */
const colours = ['#2a9d8f', '#a56cc1', '#8a8886', '#c7527a', '#9c8b2e'];
export const colourAt = (index: number): string => colours[index % colours.length] ?? '';

export const formatMs = (ms: number): string => formatValue(durationMs(ms));

/** A span too short to see still gets two pixels. One that had not ended is drawn as an arrow. */
const spanShape =
  (fill: string): CustomSeriesRenderItem =>
  (_, api) => {
    const at = (dimension: number): number[] => api.coord([api.value(dimension), api.value(1)]);
    const [[left = 0, y = 0], [right = 0]] = [at(0), at(2)];
    if (api.value(3)) {
      const neck = Math.max(left, right - 12);
      const points = [
        [left, y - 6],
        [neck, y - 6],
        [neck, y - 11],
        [Math.max(right, left + 6), y],
        [neck, y + 11],
        [neck, y + 6],
        [left, y + 6],
      ];
      return { type: 'polygon', shape: { points }, style: { fill } };
    }
    return {
      type: 'rect',
      shape: { x: left, y: y - 8, width: Math.max(2, right - left), height: 16, r: 2 },
      style: { fill },
    };
  };

export function timelineRows({ spans, series, fromZero }: TimelineView): Rows {
  const originMs = fromZero ? 0 : Math.min(...spans.map(({ startMs }) => startMs));
  const bySeries = groupBy(spans.entries(), ([, { series }]) => series);
  const lengthOf = (name: string): number => sum(bySeries.get(name)?.map(([, span]) => span.durationMs) ?? []);
  // Longest first, so that the series that matters has the same colour with or without the small ones.
  const order = series ?? [...bySeries.keys()].sort((a, b) => lengthOf(b) - lengthOf(a));
  return {
    rows: spans.map(({ label, startMs, notes, jump, ...span }) => ({
      label: formatPhrase(label),
      value: formatPhrase(spanLength(span)),
      notes: [`Starts at ${formatMs(startMs - originMs)}`, ...notes.map(formatPhrase)],
      jump,
    })),
    series: order.flatMap((name, i): NamedSeries[] => {
      const own = bySeries.get(name);
      if (!own) return [];
      return [
        {
          type: 'custom',
          name,
          color: colourAt(i),
          data: own.map(([row, { startMs, durationMs: ms, isOpen = false }]) => [
            startMs - originMs,
            row,
            startMs - originMs + ms,
            Number(isOpen),
          ]),
          renderItem: spanShape(colourAt(i)),
          encode: { x: [0, 2], y: 1 },
          clip: true,
        },
      ];
    }),
    formatAxis: formatMs,
    ticks: roundTicks('duration', Math.max(...spans.map(({ startMs, durationMs: ms }) => startMs + ms)) - originMs),
  };
}

export function partRows({ rows, series }: PartsView): Rows {
  return {
    rows: rows.map(({ label, partsMs, jump }) => ({
      label: formatPhrase(label),
      value: formatMs(sum(partsMs)),
      notes: series.map((name, i) => `${name}: ${formatMs(partsMs[i] ?? 0)}`),
      jump,
    })),
    series: series.map((name, i) => ({
      type: 'bar',
      name,
      color: colourAt(i),
      stack: 'parts',
      barMaxWidth: 16,
      data: rows.map(({ partsMs }, row) => [partsMs[i] ?? 0, row]),
    })),
    formatAxis: formatMs,
    ticks: roundTicks('duration', Math.max(...rows.map(({ partsMs }) => sum(partsMs)))),
  };
}
