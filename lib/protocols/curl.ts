interface Repeatable {
  url: URL
  method?: string
  headers?: Record<string, string>
  body?: string
}

/** Inside single quotes a POSIX shell expands nothing. */
function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`
}

// JSON.stringify lets these through, and a terminal would act on them.
function printable(text: string): string {
  return text.replace(/[^\x20-\x7e]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** A shell line that repeats a request. `-g` and `--data-raw` keep curl from reading globs and `@file`. */
export function curlLine({ url, method = 'GET', headers = {}, body }: Repeatable, userAgent: string): string {
  return [
    'curl -gisSL -m 10',
    ...(method === 'GET' || body !== undefined ? [] : [`-X ${method}`]),
    `-A ${quoted(userAgent)}`,
    ...Object.entries(headers).map(([name, value]) => `-H ${quoted(printable(`${name}: ${value}`))}`),
    ...(body === undefined ? [] : [`--data-raw ${quoted(printable(body))}`]),
    quoted(url.href),
  ].join(' ')
}
