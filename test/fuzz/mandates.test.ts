import { sign } from 'node:crypto'
import fc from 'fast-check'
import { expect } from 'vitest'
import { asRefusal } from '@/lib/core/errors'
import { isObject } from '@/lib/core/json'
import { disclose, splitChain } from '@/lib/protocols/ap2/sd-jwt'
import { verifyReceipt } from '@/lib/protocols/ap2/verify'
import { isServiceId } from '@/lib/protocols/service-id'
import { delegate, disclosureOf, encode, hashOf, publicKeyOf } from '@/sandbox/ap2/signing'
import { seededBytes } from '@/sandbox/seeded'
import { AT, KEYS, PROVIDER, paymentContent, purchase, receiptFor, WEBSITE } from '../ap2'
import { fuzz } from './fuzz'
import { mutatedBody, mutatedJson } from './mutate-json'
import { mutatedText } from './mutate-text'
import { expectShape, line } from './shapes'

const base64 = (text) => Buffer.from(text).toString('base64url')
const HEADER = encode({ alg: 'ES256' })
const WORDS = ['_sd', '...', '_sd_alg', 'delegate_payload', 'cnf', 'vct']

function codeOf(error) {
  const { message, code } = asRefusal(error)
  expectShape(line(400), message)
  return code
}

const INNER = disclosureOf('city', 'Oban')
const DISCLOSURES = [disclosureOf('address', { _sd: [hashOf(INNER)] }), disclosureOf('boat'), INNER]
const CLAIMS = {
  _sd: [hashOf(DISCLOSURES[0])],
  _sd_alg: 'sha-256',
  likes: [{ '...': hashOf(DISCLOSURES[1]) }],
}
const withDisclosure = (json) => `${HEADER}.${encode({ _sd: [hashOf(base64(json))] })}.~${base64(json)}~`
const tokens = fc.oneof(
  mutatedBody([CLAIMS], WORDS).map((json) => `${HEADER}.${base64(json)}.~${DISCLOSURES.join('~')}~`),
  mutatedBody([['salt', 'name', { _sd: ['withheld'], list: [{ '...': 'too' }] }]], WORDS).map(withDisclosure),
)

fuzz(
  "an SD-JWT's claims are plain data, or it is refused",
  { cases: tokens, reaches: ['claims', 'malformed', 'bad_disclosure'] },
  (text) => {
    try {
      const { claims } = disclose(splitChain(text, 'the token')[0])
      // A claim on a prototype would be seen by `in`, and by nothing that compares or stores it.
      JSON.stringify(claims, (_, value) => {
        if (isObject(value)) expect(Object.getPrototypeOf(value)).toBe(Object.prototype)
        return value
      })
      return 'claims'
    } catch (error) {
      return codeOf(error)
    }
  },
)

const GENUINE = purchase()

fuzz(
  'a changed mandate or receipt is refused, or shows just what was signed',
  {
    cases: fc.oneof(
      mutatedText([GENUINE.mandate], ['~', '~~', '.']).map((mandate) => ({ ...GENUINE, mandate })),
      mutatedText([GENUINE.receipt], ['.']).map((receipt) => ({ ...GENUINE, receipt })),
    ),
    reaches: ['verified', 'malformed'],
    share: 0.5,
  },
  async (given) => {
    const verified = await verifyReceipt(given, KEYS, AT).catch(codeOf)
    if (typeof verified === 'string') return verified
    expect(verified).toEqual(await verifyReceipt(GENUINE, KEYS, AT))
    return 'verified'
  },
)

const OPEN = {
  vct: 'mandate.payment.open.1',
  cnf: { jwk: publicKeyOf('agent') },
  constraints: [
    { type: 'payment.allowed_payees', allowed: [{ id: 'shop', name: 'Shop', website: WEBSITE }] },
    { type: 'payment.amount_range', currency: 'USD', min: 1, max: 2000 },
    { type: 'payment.execution_date', not_before: '2026-01-01' },
  ],
  payment_instrument: { id: 'card-4242', type: 'card' },
}

/** The issuer signs the JSON as it is written, which `signMandate` could not. */
function issued(json) {
  const disclosure = base64(`["salt",${json}]`)
  const input = `${HEADER}.${encode({ delegate_payload: [{ '...': hashOf(disclosure) }] })}`
  const key = { ...publicKeyOf(PROVIDER), d: seededBytes('ap2', PROVIDER).toString('base64url') }
  const signature = sign('sha256', Buffer.from(input), { key, format: 'jwk', dsaEncoding: 'ieee-p1363' })
  return `${input}.${signature.toString('base64url')}~${disclosure}~`
}

fuzz(
  'whatever a trusted issuer signs names a service, or is refused',
  {
    cases: fc.oneof(
      mutatedJson([paymentContent()], WORDS).map((json) => [json, false]),
      mutatedJson([OPEN], WORDS).map((json) => [json, true]),
    ),
    reaches: ['verified', 'malformed'],
    share: 0.25,
  },
  async ([json, isOpen]) => {
    const iat = AT.getTime() / 1000
    const mandate = isOpen ? delegate(issued(json), 'agent', paymentContent(), { iat }) : issued(json)
    const verified = await verifyReceipt({ mandate, receipt: receiptFor(mandate) }, KEYS, AT).catch(codeOf)
    if (typeof verified === 'string') return verified
    expect(isServiceId(verified.service)).toBe(true)
    return 'verified'
  },
)
