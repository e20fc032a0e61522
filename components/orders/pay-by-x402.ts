import { ExactEvmScheme } from '@x402/evm/exact/client'
import { wrapFetchWithPaymentFromConfig } from '@x402/fetch'
import { getAddress, type TypedDataDefinition } from 'viem'
import type { OrderView } from '@/lib/api/orders/schemas'
import { usdcAsDollars } from '@/lib/core/money'
import { BASE } from '@/lib/core/networks'
import { orderPath } from '@/lib/core/paths'
import type { BrowserWallet } from '../signing/browser-wallet'
import { orderIn } from './order-in'

const NO_ANSWER =
  'The site did not answer. If the payment went through, it will show here. An order is not charged twice.'

/** Pays as an agent would, with the official client. Its errors are fit to show. */
export async function payByX402(
  { id, due }: OrderView,
  { address, signOnBase }: BrowserWallet,
): Promise<OrderView> {
  if (!signOnBase) throw new Error('This wallet cannot pay on Base.')
  // The client rewraps a signer's error in words of its own.
  let walletError: unknown
  const signer = {
    address: getAddress(address),
    signTypedData: (data: object) =>
      signOnBase(data as TypedDataDefinition).catch((error) => {
        walletError = error
        throw error
      }),
  }
  const payingFetch = wrapFetchWithPaymentFromConfig(fetch, {
    schemes: [{ network: BASE, client: new ExactEvmScheme(signer) }],
    // Its own cap is $1. This one is the amount on the button.
    spendControls: { maxAmountPerPayment: `$${usdcAsDollars(due)}` },
  })
  const response = await payingFetch(`/api/v1${orderPath(id)}/payment`, { method: 'POST' }).catch(() => null)
  if (walletError) throw walletError
  return orderIn(response, NO_ANSWER)
}
