/** The list with these items in it, or out of it. */
export function toggled<Item>(list: readonly Item[], items: readonly Item[], on: boolean): Item[] {
  const changed = new Set(items);
  const others = list.filter((item) => !changed.has(item));
  return on ? [...others, ...changed] : others;
}

/** The state of a checkbox that stands for several items. */
export function checkedState<Item>(chosen: ReadonlySet<Item>, items: readonly Item[]): boolean | 'mixed' {
  const chosenCount = items.filter((item) => chosen.has(item)).length;
  return chosenCount > 0 && (chosenCount === items.length || 'mixed');
}
