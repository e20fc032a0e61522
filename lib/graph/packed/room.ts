/** A typed array with room for so many numbers: this one, or a copy of twice that length. */
export function withRoomFor<Numbers extends Int32Array | Float64Array>(
  numbers: Numbers,
  length: number,
): Numbers {
  if (length <= numbers.length) return numbers
  const longer = new (numbers.constructor as new (length: number) => Numbers)(2 * length)
  longer.set(numbers)
  return longer
}
