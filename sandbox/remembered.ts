import { LRUCache } from 'lru-cache'

/** Deriving an address costs more than the rest of a request. A visitor can name any holder, hence the limit. */
export function remembered<Value extends object | string>(
  derive: (holder: string) => Value,
): (holder: string) => Value {
  const known = new LRUCache<string, Value>({ max: 10_000 })
  return (holder) => {
    const value = known.get(holder) ?? derive(holder)
    known.set(holder, value)
    return value
  }
}
