import { decodePaymentRequiredHeader, encodePaymentRequiredHeader } from '@x402/core/http'
import { parsePaymentRequired } from '@x402/core/schemas'
import fc from 'fast-check'
import { expect } from 'vitest'
import { z } from 'zod'
import { parseJson } from '@/lib/core/json'
import { networkId, normalAddress } from '@/lib/core/networks'
import { readBodyChallenge, readHeaderChallenge } from '@/lib/protocols/x402/challenge'
import { compareTerms, termsMatch } from '@/lib/protocols/x402/drift'
import { formatPrice, MAX_OPTIONS } from '@/lib/protocols/x402/options'
import { hostileText } from '../arbitraries'
import { encodeTerms, v1Option, v2Option, v2Terms } from '../x402-samples'
import { fuzz } from './fuzz'
import { mutatedBody, mutatedJson } from './mutate-json'
import { mutatedText } from './mutate-text'
import { expectShape, line, options, warnings } from './shapes'

const V1 = { x402Version: 1, accepts: [v1Option({ resource: 'https://svc.example.com/paid' })] }
const V2 = v2Terms([v2Option(), v2Option({ scheme: 'upto', network: 'eip155:137', amount: '007' })])
const SIGN_IN = v2Terms([], { extensions: { 'sign-in-with-x': {} } })

const refusal = z.enum(['no_terms', 'bad_terms', 'bad_amount', 'v2_without_header', 'wallet_sign_in'])
const terms = z.strictObject({
  x402Version: z.literal([1, 2]),
  description: line(500),
  options: options.min(1),
  warnings,
})

function outcomeOf(challenge) {
  expectShape(typeof challenge === 'string' ? refusal : terms, challenge)
  if (typeof challenge === 'string') return challenge
  for (const option of challenge.options) expect(formatPrice(option)).toMatch(/(?:\$\d+\.\d+|\d units)$/)
  expect(termsMatch(compareTerms(challenge.options, [challenge.options]))).toBe(true)
  return 'terms'
}

const base64 = (text) => Buffer.from(text).toString('base64')
const headers = fc.oneof(
  { weight: 3, arbitrary: mutatedBody([V2, V2, V1, SIGN_IN]).map(base64) },
  mutatedText([encodeTerms(V2)], ['==', '+', '/']),
)

fuzz(
  'a header gives bounded terms or a reason',
  { cases: headers, reaches: ['terms', 'no_terms', 'wallet_sign_in'] },
  (header) => outcomeOf(readHeaderChallenge(header)),
)

fuzz(
  'a body gives bounded terms or a reason',
  { cases: mutatedBody([V1, V1, V2]), reaches: ['terms', 'no_terms', 'bad_terms', 'v2_without_header'] },
  (body) => outcomeOf(readBodyChallenge(body)),
)

/** The SDK's schema takes any text where a signature needs an address and a whole number. */
function isPayable({ scheme, network, asset, payTo, amount }) {
  return (
    /^\d{1,78}$/.test(amount) && [scheme, network, asset, payTo].every((text) => /^[!-~]{1,200}$/.test(text))
  )
}

fuzz(
  'terms that the official SDK takes have the same prices and wallets here',
  { cases: mutatedJson([V1, V2], ['1', '00']), reaches: [1, 2] },
  (json) => {
    const { data } = parsePaymentRequired(decodePaymentRequiredHeader(base64(json)))
    if (!data) return null
    const due = data.accepts
      .slice(0, MAX_OPTIONS)
      .map((entry) => ({ ...entry, amount: entry.amount ?? entry.maxAmountRequired }))
      .filter(isPayable)
      .map(({ scheme, network, asset, payTo, amount }) => ({
        scheme,
        network: networkId(network),
        asset: normalAddress(asset),
        payTo: normalAddress(payTo),
        amount: String(BigInt(amount)),
      }))
    const ours = data.x402Version === 1 ? readBodyChallenge(json) : readHeaderChallenge(base64(json))
    expect(ours.options ?? []).toEqual(due)
    return parseJson(json).x402Version
  },
)

fuzz(
  'a price that the official SDK writes is read to the unit',
  { cases: fc.tuple(fc.bigInt(0n, 2n ** 256n - 1n), hostileText), share: 0.5 },
  ([price, description]) => {
    const written = v2Terms([v2Option({ amount: String(price) })], { resource: { url: '/', description } })
    const read = readHeaderChallenge(encodePaymentRequiredHeader(written))
    expect(read).toMatchObject({ options: [{ amount: String(price) }], warnings: [] })
    expect(
      BigInt(formatPrice(read.options[0]).replace(/\$(\d+)\.(\d+)/, (_, a, b) => a + b.padEnd(6, '0'))),
    ).toBe(price)
  },
)
