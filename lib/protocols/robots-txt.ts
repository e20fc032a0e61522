import robotsParser from 'robots-parser'

export interface RobotsRule {
  line: number
  text: string
}

// Rules bind whichever origin was asked for them, so the parser is shown just one.
const ORIGIN = 'http://robots.invalid'
// The parser lets any other record, such as Sitemap, split a group's User-agent lines. RFC 9309 (2.2.4) does not.
const GROUP_RECORD = /^\s*(?:user-agent|allow|disallow|crawl-delay)\s*:/i

/** One spelling for rules and paths alike (RFC 9309, 2.2.2): `%7E` is `~`, and `|` is `%7C`. */
function respelt(text: string): string {
  return text
    .replace(/%[0-7][\da-f]/gi, (code) => (/[\w.~-]/.test(decodeURI(code)) ? decodeURI(code) : code))
    .replace(/[[\]^|{}`\\']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
}

/** Reads a robots.txt for one crawler. The result gives the rule that forbids a URL, or null. */
export function readRobotsTxt(text: string, productToken: string): (url: URL) => RobotsRule | null {
  const lines = text.split(/\r\n|\r|\n/)
  const records = lines.map((line) => (GROUP_RECORD.test(line) ? respelt(line) : ''))
  const rules = robotsParser(`${ORIGIN}/robots.txt`, records.join('\n'))
  return (url) => {
    const address = ORIGIN + respelt(url.pathname + url.search)
    if (rules.isAllowed(address, productToken) !== false) return null
    const line = rules.getMatchingLineNumber(address, productToken)
    return { line, text: lines[line - 1] ?? '' }
  }
}
