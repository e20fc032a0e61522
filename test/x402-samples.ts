import type { Answer } from './loopback'

export const USDC = '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913'
export const SELLER = `0x${'a1'.repeat(20)}`

const COMMON = { scheme: 'exact', asset: USDC, payTo: SELLER, maxTimeoutSeconds: 60 }

export function v2Option(changes: object = {}) {
  return { ...COMMON, network: 'eip155:8453', amount: '7000', ...changes }
}

export function v1Option(changes: object = {}) {
  return { ...COMMON, network: 'base', maxAmountRequired: '7000', description: 'Ferry times', ...changes }
}

export function v2Terms(accepts: unknown[] = [v2Option()], changes: object = {}) {
  const resource = { url: 'http://svc.test/paid', description: 'Ferry times' }
  return { x402Version: 2, resource, accepts, ...changes }
}

export function encodeTerms(terms: unknown): string {
  return Buffer.from(JSON.stringify(terms)).toString('base64')
}

/** A version 2 challenge. */
export function paymentRequired(accepts?: unknown[], changes?: object): Answer {
  return { status: 402, headers: { 'payment-required': encodeTerms(v2Terms(accepts, changes)) }, body: {} }
}

export function bazaarItem(input?: object, accepts: unknown[] = [v2Option()]) {
  const extensions = input && { bazaar: { info: { input } } }
  return { resource: 'http://svc.test/paid', type: 'http', x402Version: 2, accepts, extensions }
}
