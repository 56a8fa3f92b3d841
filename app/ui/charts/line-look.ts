import type { Theme } from '@fluentui/react-components';
import type { YAXisComponentOption } from 'echarts';
import type { Side } from '../../core/evidence/evidence';
import { formatValue } from '../../core/report/format';
import type { NumericKind } from '../../core/report/value';
import { sideColours } from '../common/side-label';
import { colourAt } from './duration-rows';
import { roundTicks } from './ticks';

/** Past the five colours, lines are dashed. */
export const lineLook = (side: Side | null, index: number) => ({
  color: side ? sideColours[side] : colourAt(index),
  type: side === null && index >= 5 ? ('dashed' as const) : ('solid' as const),
});

export function valueAxis(name: string, kind: NumericKind, theme: Theme, most = 0) {
  const ticks = roundTicks(kind, most, 6);
  const color = theme.colorNeutralForeground2;
  return {
    type: 'value',
    name,
    nameTextStyle: { color: theme.colorNeutralForeground1, fontWeight: 600 },
    axisLabel: { color, hideOverlap: true, formatter: (value: number) => formatValue({ kind, value }), ...ticks },
    axisLine: { show: false },
    axisTick: { show: false, ...ticks },
    splitLine: { lineStyle: { color: theme.colorNeutralStroke2 } },
  } satisfies YAXisComponentOption;
}
