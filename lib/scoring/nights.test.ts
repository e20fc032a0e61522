import { expect, it } from 'vitest'
import { nightsOf } from './nights'
import { spell } from './uptime'

const REASON_OF = {
  u: 'ok',
  d: 'timeout',
  g: 'oauth',
  s: 'rate_limited',
  f: 'no_challenge',
  b: 'host_budget',
}

/** One string an endpoint, one letter a run; a space where it was not listed. */
function outcomesOf(...endpoints) {
  const probes = endpoints.flatMap((letters, endpoint) =>
    [...letters].flatMap((letter, run) =>
      letter === ' ' ? [] : [{ run, endpoint, reason: REASON_OF[letter], latencyMs: 10 * (endpoint + 1) }],
    ),
  )
  return spell(nightsOf(probes).map(({ outcome }) => outcome))
}

it.each([
  ['is up if any endpoint is', ['udu', 'dud'], 'uuu'],
  ['is down when all are', ['udd', 'ddu'], 'udu'],
  ['is not sunk by a bogus listing on a night that we could not measure', ['usb', ' dd'], 'uss'],
  ['stays gated beside a bogus listing', ['ggg', ' dd'], 'ggg'],
  ['is not blamed for a long-dead route while its working one is rate limited', ['uus', 'udd'], 'uus'],
  ['cannot hide an outage behind a gated endpoint that never worked', ['udd', 'ggg'], 'udd'],
  ['is down when parked, though its paid route then answers free', ['udd', 'uff'], 'udd'],
  ['is judged by its new endpoint once the old one is delisted', ['u  ', ' dd'], 'udd'],
])('a service %s', (_, endpoints, expected) => {
  expect(outcomesOf(...endpoints)).toBe(expected)
})

it('times a night by the endpoints that confirmed, in any order of probes', () => {
  const probes = [
    { run: 2, endpoint: 1, reason: 'timeout', latencyMs: 9000 },
    { run: 1, endpoint: 1, reason: 'ok', latencyMs: 30 },
    { run: 1, endpoint: 2, reason: 'not_found', latencyMs: 1 },
  ]
  expect(nightsOf(probes).map(({ run, latencyMs }) => [run, latencyMs])).toEqual([
    [1, 30],
    [2, null],
  ])
})
