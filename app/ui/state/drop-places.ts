// The parts of a screen that take dropped files themselves.

type Take = (paths: string[]) => void;

const places = new Map<Element, Take>();

/** For an element's `ref`. */
export const takingDrops =
  (take: Take) =>
  (element: Element | null): (() => void) => {
    if (element) places.set(element, take);
    return () => void (element && places.delete(element));
  };

export const hasDropPlaces = (): boolean => places.size > 0;

/** The place under the pointer or, if the screen has only one, that one. */
export function takerAt(target: EventTarget | null): Take | undefined {
  const all = [...places];
  return all.find(([element]) => all.length === 1 || (target instanceof Node && element.contains(target)))?.[1];
}
