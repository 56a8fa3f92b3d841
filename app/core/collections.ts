/** `Map.groupBy`, which Node 20 lacks. Groups keep the order in which their keys first appear. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first item of each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** Works each object's result out once. What every host needs of all the others would otherwise cost their number squared. */
export function onceForEach<Key extends object, Result>(work: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, work(key));
    return results.get(key) as Result;
  };
}

/** Cuts the numbers from 0 to `count` into runs of at most `length`. */
export const rangesOf = (count: number, length: number): [from: number, until: number][] =>
  Array.from({ length: Math.ceil(count / length) }, (_, i) => [i * length, Math.min(count, (i + 1) * length)]);

/** As `flat` does, but by copying whole lists, which is ten times as fast when they are long. */
export const joinedLists = <Item>(lists: Item[][]): Item[] => ([] as Item[]).concat(...lists);
