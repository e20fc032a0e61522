import { formatCount, formatPercent } from '@/lib/core/text'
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

export function categoryLabel(id: string | null): string {
  return CATEGORIES.find((category) => category.id === id)?.label ?? 'Unclassified'
}

/** A bound as a percentage, rounded down so that it never seems to meet a threshold that it misses. */
export function boundPercent(bound: number): string {
  return `${Math.floor(bound * 1000) / 10}%`
}
