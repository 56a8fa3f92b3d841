import { groupBy } from '../../core/collections';
import { unlessUnread } from '../../core/evidence/unread';
import { check, worstTitle } from '../../core/judging/check';
import { defineDiagnostic } from '../../core/judging/diagnostic';
import { byUrgency } from '../../core/report/finding';
import { count, counted, host, say } from '../../core/report/phrase';
import type { TableView } from '../../core/report/view';
import { headings } from '../../core/report/view';
import inventory from '../../sources/inventory/source';
import registryFile from '../../sources/registry-file/source';
import { explainChanges } from './explanation';
import type { Stock } from './items';
import { areas } from './items';
import { oddOnesOut, oddTable } from './odd-ones';
import { readingsOf } from './readings';
import { remedies } from './remedies';
import { stockOf } from './stock';

const listing = check('inventory', 'Inventory');

function contents({ items }: Pick<Stock, 'items'>): TableView {
  const counts = groupBy(items.values(), ({ area }) => area);
  const rows = [...counts]
    .filter(([id]) => !areas[id].isDetail && !id.startsWith('image.'))
    .map(([id, { length }]) => [[areas[id].noun], [count(length)]]);
  return {
    type: 'table',
    title: ['What was listed'],
    columns: headings('Kind', 'Count'),
    rows,
    note: ['Readings has each item. Compare two hosts or snapshots to see what differs.'],
  };
}

export default defineDiagnostic({
  id: 'inventory',
  title: 'Inventory',
  needs: [inventory, registryFile],
  thresholds: {},
  remedies: Object.values(remedies),
  page: true,

  judge(factsOf, _, peers) {
    const stock = stockOf(factsOf);
    if (!stock)
      return {
        readings: [],
        findings: [listing.notApplicable('Not Windows', 'The inventory is only for Windows hosts')],
      };
    const amount = counted(stock.items.size, 'item');
    const noted =
      stock.items.size > 0
        ? listing.note(amount, say`Listed ${amount}`)
        : listing.unknown('The inventory is empty', 'It lists no item.', 'Collect or export it again.');
    return {
      readings: readingsOf(stock, peers),
      findings: [unlessUnread(stock.unread, noted)],
      views: [contents(stock)],
    };
  },

  survey: oddTable,
  crossCheck: oddOnesOut,
  explain: explainChanges,

  summarise(findings, _, askedCount) {
    const odd = findings.filter(({ id }) => id === 'odd-one-out').sort(byUrgency);
    const [first] = odd;
    if (first)
      return say`${count(odd.length)} of ${counted(askedCount, 'host')} ${[odd.length > 1 ? 'differ' : 'differs']} from the rest. On ${host(first.origin ?? '')}: ${first.title}.`;
    const isAllRead = askedCount > 1 && findings.every(({ outcome }) => outcome === 'ok');
    return isAllRead
      ? say`Listed the inventories of ${counted(findings.length, 'host')}. ${[askedCount > 2 ? 'No host differs from the others' : 'Put one on each side of a comparison to see what differs']}.`
      : worstTitle(findings);
  },
});
