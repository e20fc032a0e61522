import { CONTENT_LIMITS } from '../intake/limits'
import { folderOf } from './layout'

/** As Linux allows. */
const MOST_HOPS = 40
/** Far more than any honest link takes. One that winds further is not shown to stay inside. */
const MOST_STEPS = 512

/**
 * Where a link leads, worked out on names alone, or null if it leaves the root. It may pass through
 * other links, so `a -> .` and `b -> a/..` leave it together. A loop leads nowhere, and gives the link itself.
 */
export function resolveLink(path: string, links: Map<string, string>): string | null {
  const reached = folderOf(path).split('/').filter(Boolean)
  const ahead: string[] = []
  let target = links.get(path)
  let steps = 0
  for (let hops = 0; target !== undefined; hops++) {
    if (hops === MOST_HOPS) return path
    if (/^(?:[\\/]|~(?:[\\/]|$)|[a-z]:)/i.test(target)) return null
    const waiting = ahead.length
    ahead.unshift(...target.split(/[\\/]/).filter((part) => part !== '' && part !== '.'))
    steps += ahead.length - waiting
    if (steps > MOST_STEPS) return null
    target = undefined
    while (target === undefined && ahead.length > 0) {
      const part = ahead.shift() ?? ''
      if (part === '..') {
        if (reached.pop() === undefined) return null
        continue
      }
      target = reached.length < CONTENT_LIMITS.pathDepth ? links.get([...reached, part].join('/')) : undefined
      if (target === undefined) reached.push(part)
    }
  }
  return reached.join('/')
}
