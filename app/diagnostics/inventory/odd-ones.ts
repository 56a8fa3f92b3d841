import { groupBy } from '../../core/collections';
import { check } from '../../core/judging/check';
import type { OriginFacts } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { counted, host, listed, say } from '../../core/report/phrase';
import type { TableView } from '../../core/report/view';
import { headings } from '../../core/report/view';
import { sum } from '../../core/statistics/summary';
import { concernOf } from './concerns';
import { nameOf } from './items';
import { remedies } from './remedies';
import { stocksOf } from './stock';
import type { Tallied } from './tally';
import { disagreements, valueText } from './tally';

// The hosts of a fleet that differ from the rest.

/** The two commonest values must cover this share of the hosts. Where nearly each has its own, none is odd. */
const usualShare = 2 / 3;

/** A host that differs in more of its items has another role or another image, and is no clone that has drifted. */
const otherKindShare = 0.2;

function hasUsual({ holders }: Tallied): boolean {
  const sizes = holders.map(({ origins }) => origins.length);
  return holders[0].origins.length > 1 && sum(sizes.slice(0, 2)) >= usualShare * sum(sizes);
}

export function oddOnesOut(origins: OriginFacts[]): { origin: string; finding: FindingDraft }[] {
  const stocks = stocksOf(origins);
  if (stocks.length < 3) return [];
  const oddities = disagreements(stocks)
    .filter(hasUsual)
    .flatMap(({ item, holders: [usual, ...others] }) =>
      others.flatMap(({ value, origins: names }) => names.map((origin) => ({ origin, item, value, usual }))),
    );
  const byOrigin = groupBy(oddities, ({ origin }) => origin);
  const one = check('odd-one-out', 'Like the others');
  return stocks.flatMap(({ origin, items }) => {
    const own = byOrigin.get(origin);
    if (!own) return [];
    const [{ item, value, usual }] = own;
    const brief = counted(own.length, 'difference');
    const title = say`${nameOf(item)} is ${valueText(item, value)}, but ${valueText(item, usual.value)} on ${counted(usual.origins.length, 'other host')}`;
    const reason = say`This host differs from the others in ${counted(own.length, 'item')}.`;
    const isOtherKind = own.length > Math.max(50, otherKindShare * items.size);
    const finding = isOtherKind
      ? one.note(
          brief,
          say`This host differs from most in ${counted(own.length, 'item')}, so it probably has another role or image`,
        )
      : concernOf(item)
        ? one.problem('warning', remedies.align, { brief, title, reason })
        : one.note(brief, title, { reason });
    return { origin, finding };
  });
}

export function oddTable(origins: OriginFacts[]): TableView[] {
  const rows = disagreements(stocksOf(origins)).map(({ item, holders: [usual, ...others] }) => [
    nameOf(item),
    say`${valueText(item, usual.value)} (${counted(usual.origins.length, 'host')})`,
    listed(
      others.map(({ value, origins: names }) => say`${valueText(item, value)} on ${listed(names.map(host), 3)}`),
      4,
    ),
    [concernOf(item) ?? ''],
  ]);
  return rows.length > 0
    ? [
        {
          type: 'table',
          title: ['Hosts that differ from the others'],
          columns: headings('What', 'The commonest', 'The others', 'Matters for'),
          rows,
        },
      ]
    : [];
}
