import { kindOf, type PaymentOption } from './options'

/** Null wherever there was nothing to compare. */
export interface TermsComparison {
  listedOptions: PaymentOption[]
  priceDrift: boolean | null
  payToChanged: boolean | null
  optionsChanged: boolean | null
}

function compareOne(live: PaymentOption[], listedOptions: PaymentOption[]): TermsComparison {
  const liveKinds = new Set(live.map(kindOf))
  const paired = listedOptions.filter((option) => liveKinds.has(kindOf(option)))
  const differs = (field: 'amount' | 'payTo'): boolean | null =>
    paired.length === 0
      ? null
      : paired.some(
          (listed) =>
            !live.some((option) => kindOf(option) === kindOf(listed) && option[field] === listed[field]),
        )
  return {
    listedOptions,
    priceDrift: differs('amount'),
    payToChanged: differs('payTo'),
    optionsChanged:
      listedOptions.length === 0
        ? null
        : paired.length < listedOptions.length || new Set(paired.map(kindOf)).size < liveKinds.size,
  }
}

export function termsMatch({ priceDrift, payToChanged }: TermsComparison): boolean {
  return priceDrift === false && payToChanged === false
}

/** Compares with the listing that fits best, so that one stale or bogus listing cannot make a mismatch. */
export function compareTerms(live: PaymentOption[], listings: PaymentOption[][]): TermsComparison {
  const comparisons = listings.filter((listed) => listed.length > 0).map((listed) => compareOne(live, listed))
  return comparisons.find(termsMatch) ?? comparisons[0] ?? compareOne(live, [])
}
