import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { hostileText, SEEDED } from '@/test/arbitraries'
import { curlLine } from './curl'

// Stands in for curl: prints each argument, then standard input, with NULs between.
const FAKE_CURL = String.raw`curl() { printf '%s\0' "$@"; cat; };`
const ATTACKS = [
  "'; echo injected; '",
  '$(echo injected)',
  '`echo injected`',
  '\\',
  '\\n',
  '%s',
  '@file',
  '-o x',
  '!!',
]

/** What a real shell hands to curl. */
function throughShell(request) {
  const line = curlLine(request, "Bot's/1.0")
  expect(line).toMatch(/^[\x20-\x7e]+$/)
  const { stdout, stderr } = spawnSync('sh', ['-c', `${FAKE_CURL} ${line}`], { encoding: 'utf8', input: '' })
  expect(stderr).toBe('')
  const words = stdout.split('\0')
  const input = words.pop()
  return { words, body: words.includes('--data-raw') ? words[words.indexOf('--data-raw') + 1] : input }
}

it('repeats the method, the headers and the user agent', () => {
  const request = {
    url: new URL('https://svc.test/mcp'),
    method: 'DELETE',
    headers: { 'mcp-session-id': "a'$b" },
  }
  expect(throughShell(request).words).toEqual([
    ...['-gisSL', '-m', '10', '-X', 'DELETE', '-A', "Bot's/1.0"],
    ...['-H', "mcp-session-id: a'$b", 'https://svc.test/mcp'],
  ])
})

it('stays one printable line that hands over any URL and body unchanged', () => {
  const text = fc
    .array(fc.oneof(hostileText, fc.constantFrom(...ATTACKS)), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join('').replaceAll('\0', '').toWellFormed())
  fc.assert(
    fc.property(text, fc.oneof(text, fc.constantFrom(...ATTACKS)), (path, body) => {
      const url = new URL(`https://svc.test/${path}?${path}#${path}`)
      const given = throughShell({ url, method: 'POST', body })
      expect([given.words.at(-1), given.body]).toEqual([url.href, body])
    }),
    { ...SEEDED, numRuns: 60 },
  )
})
