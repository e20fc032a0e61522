// One line for each change. Of the publisher's words it holds at most an address, cut short.
import { sum } from '@/lib/core/collections'
import { cleanText, formatList, plural } from '@/lib/core/text'
import type { TermsChange, ToolsChange } from '@/lib/policy/changes'
import { formatPrice, type PaymentOption } from '@/lib/protocols/x402/options'
import { TIER_LABELS, type Tier } from '@/lib/scoring/rules'

const NAME_LENGTH = 48
const UNCERTAIN = 'The method or example in its listing, which anyone may supply, could explain that.'

function firstOf(options: PaymentOption[], spell: (option: PaymentOption) => string): string {
  const [first = '', ...others] = new Set(options.map(spell))
  return `${cleanText(first, NAME_LENGTH)}${others.length > 0 ? ` and ${others.length} more` : ''}`
}

function describeTerms(
  noun: string,
  changes: TermsChange[],
  spell: (option: PaymentOption) => string,
): string {
  const describe = ({ before, after }: TermsChange): string => {
    if (before.length === 0) return `${firstOf(after, spell)} added`
    if (after.length === 0) return `${firstOf(before, spell)} withdrawn`
    return `from ${firstOf(before, spell)} to ${firstOf(after, spell)}`
  }
  const [first, ...others] = new Set(changes.map(describe))
  const doubt = changes.every(({ isUncertain }) => isUncertain) ? ` ${UNCERTAIN}` : ''
  return `${noun} changed on ${plural(changes.length, 'endpoint')}${others.length > 0 ? ', such as' : ':'} ${first}.${doubt}`
}

export function describeTier(before: Tier, after: Tier): string {
  return `Tier changed from ${TIER_LABELS[before]} to ${TIER_LABELS[after]}.`
}

export function describeWallets(changes: TermsChange[], isRotating: boolean): string {
  return isRotating
    ? `The wallet keeps changing on ${plural(changes.length, 'endpoint')}. Further changes there are not reported until it settles.`
    : describeTerms('Wallet', changes, ({ payTo }) => payTo)
}

export function describePrices(changes: TermsChange[]): string {
  return describeTerms('Price', changes, formatPrice)
}

export function describeTools(changes: ToolsChange[]): string {
  const protocols = new Set(changes.map(({ protocol }) => protocol))
  const noun = protocols.size > 1 ? 'Tools and skills' : protocols.has('a2a') ? 'Skills' : 'Tools'
  const counts = (['added', 'removed', 'changed'] as const).flatMap((how) => {
    const count = sum(changes.map((change) => change[how]))
    return count === 0 ? [] : [`${count} ${how === 'changed' ? 'redefined' : how}`]
  })
  const parts = changes.some(({ hasNewInstructions }) => hasNewInstructions)
    ? [...counts, 'new instructions']
    : counts
  return `${noun} changed on ${plural(changes.length, 'endpoint')}${parts.length > 0 ? `: ${formatList(parts)}` : ''}.`
}
