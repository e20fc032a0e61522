import type { ListingSource, PaymentSource } from '@/lib/core/sources'

type Source = ListingSource | PaymentSource

const STAND_INS: Source[] = ['solana-usdc', 'virtuals', 'olas', 'masumi']

export const STAND_IN = 'Our reader has been checked only against a stand-in.'

export function isStandIn(source: Source): boolean {
  return STAND_INS.includes(source)
}
