import robotsParser from 'robots-parser'
import { sum } from '@/lib/core/collections'

export interface Objection {
  detail: string
  excerpt: string
}

// Rules bind whichever origin was asked for them, so the parser is shown just one.
const ORIGIN = 'http://robots.invalid'
// The parser lets any other record, such as Sitemap, split a group's User-agent lines. RFC 9309 (2.2.4) does not.
const GROUP_RECORD = /^\s*(?:user-agent|allow|disallow|crawl-delay)\s*:/i
// A wildcard rule costs its length times the path's. A crafted file would stall every other probe for seconds.
const MOST_MATCHING_STEPS = 20_000_000

/** One spelling for rules and paths alike (RFC 9309, 2.2.2): `%7E` is `~`, and `|` is `%7C`. */
function respelt(text: string): string {
  return text
    .replace(/%[0-7][\da-f]/gi, (code) => (/[\w.~-]/.test(decodeURI(code)) ? decodeURI(code) : code))
    .replace(/[[\]^|{}`\\']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
}

/** Reads a robots.txt for one crawler. The result says why a URL may not be asked for, or gives null. */
export function readRobotsTxt(text: string, productToken: string): (url: URL) => Objection | null {
  const lines = text.split(/\r\n|\r|\n/)
  const records = lines.map((line) => (GROUP_RECORD.test(line) ? respelt(line) : ''))
  const rules = robotsParser(`${ORIGIN}/robots.txt`, records.join('\n'))
  const wildcardLength = sum(records.map((record) => (record.includes('*') ? record.length : 0)))
  return (url) => {
    const address = ORIGIN + respelt(url.pathname + url.search)
    if (wildcardLength * address.length > MOST_MATCHING_STEPS)
      return { detail: 'too many wildcard rules to tell', excerpt: '' }
    if (rules.isAllowed(address, productToken) !== false) return null
    const line = rules.getMatchingLineNumber(address, productToken)
    return { detail: `line ${line}`, excerpt: lines[line - 1] ?? '' }
  }
}
