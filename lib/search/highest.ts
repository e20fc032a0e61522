/** The value that would be at `index` if they were sorted, by quickselect. It reorders them. */
function valueAt(values: Float64Array, index: number): number {
  for (let [low, high] = [0, values.length - 1]; low < high; ) {
    // Chosen by chance, so that no order of publishers' making is slow.
    const pivot = values[low + Math.floor(Math.random() * (high - low + 1))] as number
    let left = low
    let right = high
    while (left <= right) {
      while ((values[left] as number) < pivot) left++
      while ((values[right] as number) > pivot) right--
      if (left > right) break
      const moved = values[left] as number
      values[left++] = values[right] as number
      values[right--] = moved
    }
    if (right < index) low = left
    if (index < left) high = right
  }
  return values[index] as number
}

type Worth = (place: number) => number

/** The `count` places of the highest worth, in no order. Ties go to the next measure, and at last to the first place. */
export function highest(places: number[], count: number, worthOf: Worth, ...onTie: Worth[]): number[] {
  if (places.length <= count) return places
  const worths = new Float64Array(places.length)
  for (let at = 0; at < places.length; at++) worths[at] = worthOf(places[at] as number)
  const least = valueAt(worths.slice(), places.length - count)
  const [above, tied]: [number[], number[]] = [[], []]
  for (let at = 0; at < places.length; at++) {
    const worth = worths[at] as number
    if (worth >= least) (worth > least ? above : tied).push(places[at] as number)
  }
  const [next = (place: number): number => -place, ...rest] = onTie
  return above.concat(highest(tied, count - above.length, next, ...rest))
}
