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

/** Text as `printf %b` reads it, in ASCII: a terminal would act on the controls in a stranger's example. */
function escaped(text: string): string {
  return text.replace(/[^\x20-\x5b\x5d-\x7e]+/g, (run) =>
    [...new TextEncoder().encode(run)].map((byte) => `\\0${byte.toString(8).padStart(3, '0')}`).join(''),
  )
}

/** A shell line that repeats a request. `-g` and `--data-raw` keep curl from reading globs and `@file`. */
export function curlLine({ url, method = 'GET', headers = {}, body }: Repeatable, userAgent: string): string {
  const isPiped = body !== undefined && /[^\x20-\x7e]/.test(body)
  return [
    ...(isPiped ? [`printf %b ${quoted(escaped(body))} |`] : []),
    'curl -gisSL -m 10',
    ...(method === 'GET' || body !== undefined ? [] : [`-X ${method}`]),
    `-A ${quoted(userAgent)}`,
    ...Object.entries(headers).map(
      ([name, value]) => `-H ${quoted(`${name}: ${value}`.replace(/[^\x20-\x7e]/g, '?'))}`,
    ),
    ...(body === undefined ? [] : [isPiped ? '--data-binary @-' : `--data-raw ${quoted(body)}`]),
    quoted(url.href),
  ].join(' ')
}
