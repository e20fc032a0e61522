import { type AttestablePayment, walletSigner } from '@/client'
import { addDays } from '@/lib/core/time'
import { evmAccount } from '../keys'
import type { Stage } from './stage'

/** Of those that an earlier night's run has read from the chain. */
export async function lastPayment(
  { time, clientOf }: Stage,
  buyer: string,
  service: string,
): Promise<AttestablePayment | undefined> {
  const payments = await clientOf(walletSigner(evmAccount(buyer))).getPayments(service)
  return payments
    .filter(({ paidAt }) => new Date(paidAt) < addDays(time, -1))
    .sort((one, other) => other.paidAt.localeCompare(one.paidAt))[0]
}
