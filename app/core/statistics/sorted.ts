const digitBits = 11;

/**
 * For values that are not negative, whose order is then that of their bits, with NaN last. A radix sort does in a tenth
 * of the time what `Float32Array.sort` does.
 */
export function sortedMagnitudes(values: Float32Array): Float32Array {
  let from = new Uint32Array(values.buffer, values.byteOffset, values.length).slice();
  let to = new Uint32Array(values.length);
  const starts = new Uint32Array(2 ** digitBits + 1);
  for (let shift = 0; shift < 31; shift += digitBits) {
    // The sign is left out, since a zero or a NaN can have one.
    const mask = 2 ** Math.min(digitBits, 31 - shift) - 1;
    starts.fill(0);
    for (let i = 0; i < from.length; i++) (starts[(((from[i] as number) >>> shift) & mask) + 1] as number)++;
    for (let digit = 1; digit <= mask; digit++) (starts[digit] as number) += starts[digit - 1] as number;
    for (let i = 0; i < from.length; i++)
      to[(starts[((from[i] as number) >>> shift) & mask] as number)++] = from[i] as number;
    [from, to] = [to, from];
  }
  return new Float32Array(from.buffer);
}
