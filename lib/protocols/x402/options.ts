import { isObject, type JsonObject } from '@/lib/core/json'
import { atomicAmount, usdOf } from '@/lib/core/money'
import { BASE, networkId, normalAddress } from '@/lib/core/networks'

/** One `accepts` entry, spelt the same whichever version it came in. */
export interface PaymentOption {
  scheme: string
  network: string
  asset: string
  payTo: string
  amount: string
}

export const MAX_OPTIONS = 64
const WORD = /^[\x21-\x7e]{1,200}$/
// Looser than CAIP-2's eight characters, because `cloudflare:402` is in real use.
const NAMESPACED = /^[-a-z0-9]+:[-\w]+$/

function isWord(value: unknown): value is string {
  return typeof value === 'string' && WORD.test(value)
}

/** A client signs a deadline made from this. Only batched payments, such as Cloudflare's, do without. */
function hasTimeout({ scheme, network, maxTimeoutSeconds }: JsonObject): boolean {
  return (
    typeof maxTimeoutSeconds === 'number' || scheme === 'batch-settlement' || network === 'cloudflare:402'
  )
}

/** Reads an entry as a paying client of that version would. Listings mix the versions, and pass 'either'. */
export function readOption(
  entry: unknown,
  version: 1 | 2 | 'either',
): PaymentOption | 'bad_terms' | 'bad_amount' {
  if (!isObject(entry)) return 'bad_terms'
  const { scheme, network, asset, payTo } = entry
  const price = {
    1: entry.maxAmountRequired,
    2: entry.amount,
    either: entry.amount ?? entry.maxAmountRequired,
  }[version]
  if (!isWord(scheme) || !isWord(network) || !isWord(asset) || !isWord(payTo) || price == null)
    return 'bad_terms'
  if (version !== 'either' && !hasTimeout(entry)) return 'bad_terms'
  if (version === 2 && !NAMESPACED.test(network)) return 'bad_terms'
  const amount = atomicAmount(price)
  if (amount === null) return 'bad_amount'
  return {
    scheme,
    network: networkId(network),
    asset: normalAddress(asset),
    payTo: normalAddress(payTo),
    amount,
  }
}

/** Options of one kind are the same offer, and can be compared. */
export function kindOf({ scheme, network, asset }: PaymentOption): string {
  return `${scheme} ${network} ${asset}`
}

/** Listed kinds first, then dollars on Base, then dollars anywhere. */
export function byRelevance(options: PaymentOption[], listed: PaymentOption[]): PaymentOption[] {
  const listedKinds = new Set(listed.map(kindOf))
  const relevance = (option: PaymentOption): number =>
    (listedKinds.has(kindOf(option)) ? 4 : 0) + (usdOf(option) === null ? 0 : option.network === BASE ? 2 : 1)
  return options.toSorted((one, other) => relevance(other) - relevance(one))
}

/** Under `upto` the amount is the most that can be charged, not the price. */
export function isCeiling({ scheme }: Pick<PaymentOption, 'scheme'>): boolean {
  return scheme === 'upto'
}

export function formatPrice(option: PaymentOption): string {
  const usd = usdOf(option)
  return `${isCeiling(option) ? 'at most ' : ''}${usd === null ? `${option.amount} units` : `$${usd}`}`
}
