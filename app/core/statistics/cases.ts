// Cases as columns of numbers, with each user's side by side. A study goes over half a million of them dozens of times.

/** A number for each distinct key, and -1 for null. */
export interface Coded<Key> {
  codes: Int32Array;
  keys: Key[];
}

export interface Arranged<Item> {
  /** Where each user's cases end. */
  userEnds: Int32Array;
  machines: Coded<unknown>;
  coded<Key>(keyOf: (item: Item) => Key | null): Coded<Key>;
  numbers(numberOf: (item: Item) => number): Float64Array;
}

export interface Cases extends Pick<Arranged<unknown>, 'userEnds' | 'machines'> {
  /** The logarithm of a time, or 1 and 0 for something that did and did not happen. NaN is no case of this study. */
  values: Float64Array;
  /** 1 for a bad case. */
  bad: Uint8Array;
}

export function arrange<Item>(
  items: Item[],
  userOf: (item: Item) => unknown,
  machineOf: (item: Item) => unknown,
): Arranged<Item> {
  function encode<Key>(keyOf: (item: Item) => Key | null, places?: Int32Array): Coded<Key> {
    const [codes, known] = [new Int32Array(items.length), new Map<Key, number>()];
    items.forEach((item, i) => {
      const key = keyOf(item);
      let code = key === null ? -1 : known.get(key);
      if (code === undefined) {
        code = known.size;
        known.set(key as Key, code);
      }
      codes[places?.[i] ?? i] = code;
    });
    return { codes, keys: [...known.keys()] };
  }

  // A counting sort. Each user's next free place ends up as the end of their cases.
  const users = encode((item) => userOf(item) ?? '');
  const counts = new Int32Array(users.keys.length);
  for (const code of users.codes) (counts[code] as number)++;
  let taken = 0;
  const userEnds = counts.map((count) => {
    taken += count;
    return taken - count;
  });
  const places = users.codes.map((code) => (userEnds[code] as number)++);

  return {
    userEnds,
    machines: encode(machineOf, places),
    coded: (keyOf) => encode(keyOf, places),
    numbers(numberOf) {
      const numbers = new Float64Array(items.length);
      items.forEach((item, i) => {
        numbers[places[i] as number] = numberOf(item);
      });
      return numbers;
    },
  };
}
