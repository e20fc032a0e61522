/** Goes round the list, backwards for a negative turn. */
export function turnOf<Item>(items: readonly Item[], turn: number): Item {
  const item = items.at(turn % items.length)
  if (item === undefined) throw new RangeError('Nobody is there to take a turn')
  return item
}
