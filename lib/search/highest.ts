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

/** The `count` places whose worths are highest, in no order. Of those that tie, the lowest by `onTie`, which must tell them apart. */
export function highest(
  places: ArrayLike<number>,
  worths: Float64Array,
  count: number,
  onTie = (place: number): number => place,
): number[] {
  const least = places.length > count ? valueAt(worths.slice(), places.length - count) : -Infinity
  const [above, tied]: [number[], number[]] = [[], []]
  for (let at = 0; at < places.length; at++) {
    const worth = worths[at] as number
    if (worth >= least) (worth > least ? above : tied).push(places[at] as number)
  }
  const room = count - above.length
  if (tied.length <= room) return above.concat(tied)
  const last = valueAt(new Float64Array(tied.map(onTie)), room - 1)
  return above.concat(tied.filter((place) => onTie(place) <= last))
}
