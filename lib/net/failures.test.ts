import { expect, it } from 'vitest'
import { explainFailure } from './failures'

const failure = (code) => Object.assign(new Error(`${code} 10.1.2.3:443`), { code })

it.each([
  ['ENOTFOUND', 'dns'],
  ['EAI_AGAIN', 'dns'],
  ['ECONNRESET', 'connection'],
  ['EHOSTUNREACH', 'connection'],
  ['ETIMEDOUT', 'timeout'],
  ['UND_ERR_CONNECT_TIMEOUT', 'timeout'],
  ['CERT_HAS_EXPIRED', 'tls'],
  ['ERR_TLS_CERT_ALTNAME_INVALID', 'tls'],
  ['UNABLE_TO_VERIFY_LEAF_SIGNATURE', 'tls'],
  ['EMFILE', 'our_network'],
  ['ENETUNREACH', 'our_network'],
])('explains %s as %s, naming no address', (code, reason) => {
  expect(explainFailure(failure(code))).toMatchObject({ reason, detail: code })
})

it('judges a host with several addresses by one that we could try', () => {
  const reasonFor = (...codes) => explainFailure(new AggregateError(codes.map(failure))).reason
  expect(reasonFor('EADDRNOTAVAIL', 'ECONNREFUSED')).toBe('connection')
  expect(reasonFor('ETIMEDOUT', 'ENETUNREACH')).toBe('timeout')
  expect(reasonFor('ENETUNREACH', 'ENETUNREACH')).toBe('our_network')
})
