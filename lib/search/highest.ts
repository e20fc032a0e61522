/** The `count` items of the highest value, in no order. It sorts only numbers, and the items that tie for the last places. */
export function highest<Item>(
  items: Item[],
  worthOf: (item: Item) => number,
  count: number,
  onTie: (one: Item, other: Item) => number,
): Item[] {
  if (items.length <= count) return items
  const worths = new Float64Array(items.length)
  for (let at = 0; at < items.length; at++) worths[at] = worthOf(items[at] as Item)
  const least = worths.toSorted()[items.length - count] as number
  const above = items.filter((_, at) => (worths[at] as number) > least)
  const tied = items.filter((_, at) => worths[at] === least)
  return above.concat(tied.sort(onTie).slice(0, count - above.length))
}
