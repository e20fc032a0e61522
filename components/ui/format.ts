import { CHAIN_LABELS, type Chain } from '@/lib/core/networks'
import { formatCount, formatPercent } from '@/lib/core/text'
import { networkLabel } from '@/lib/protocols/describe'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'

export function uptimeShare({ confirmed, counted }: { confirmed: number; counted: number }): string | null {
  return counted === 0 ? null : formatPercent(confirmed / counted)
}

export function uptimeSample({ confirmed, counted }: { confirmed: number; counted: number }): string {
  return counted === 0 ? 'none counted' : `${confirmed} of ${counted}`
}

export function formatLatency(ms: number | null): string | null {
  return ms === null ? null : `${formatCount(ms)} ms`
}

export function formatLowestPrice(price: { usd: string; isCeiling: boolean } | null): string | null {
  return price && `${price.isCeiling ? '≤ ' : ''}$${price.usd}`
}

/** As the rest of the site writes a chain that it reads, and otherwise as x402 names it. */
export function quotedNetwork(network: string): string {
  return CHAIN_LABELS[network as Chain] ?? networkLabel(network)
}

export function categoryLabel(id: string | null): string {
  return CATEGORIES.find((category) => category.id === id)?.label ?? 'Unclassified'
}

/** The points that could be measured, out of 100: the most that the score could have been. */
export function measuredPoints({ coverage }: { coverage: number }): number {
  return Math.round(coverage * 100)
}

export function chainLabel(network: string): string {
  return CHAIN_LABELS[network as Chain] ?? network
}

export function shortAddress(address: string): string {
  return `${address.slice(0, 6)}…${address.slice(-4)}`
}

/** Rounding never turns a small share into none. */
export function formatShare(share: number): string {
  return share > 0 && share < 0.001 ? '<0.1%' : formatPercent(share)
}

const BYTE_UNITS = ['bytes', 'kB', 'MB', 'GB']

export function formatBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3))
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), BYTE_UNITS.length - 1)
  return `${rounded / 1000 ** power} ${BYTE_UNITS[power]}`
}
