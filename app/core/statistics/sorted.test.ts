import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortedMagnitudes } from './sorted';

test('magnitudes are sorted as the built-in sort does it', () => {
  const property = fc.property(fc.float32Array({ min: 0, maxLength: 300 }), (values) => {
    expect([...sortedMagnitudes(values)]).toEqual([...values.toSorted()]);
  });
  fc.assert(property, { seed: 1 });
});
