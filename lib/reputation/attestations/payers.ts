import { base64 } from '@scure/base'
import bs58 from 'bs58'
import { contractAccepts } from '@/lib/chain/wallet-signatures'
import { Refusal } from '@/lib/core/errors'
import { BASE, SOLANA } from '@/lib/core/networks'
import type { Payer } from '@/lib/payments/purchases'
import { isWallet, normalKey } from '@/lib/protocols/reputation/keys'
import { paymentInteractionId } from '@/lib/protocols/reputation/messages'
import type { Bureau } from '../bureau'
import { badSignature, type Signature, verifies } from '../signatures'

/** The wallet that a key is: an EVM address on Base, and an Ed25519 key on Solana. Null if it is no key. */
export function payerOf(given: string): Payer | null {
  const key = normalKey(given)
  if (key === null) return null
  return isWallet(key)
    ? { network: BASE, address: key }
    : { network: SOLANA, address: bs58.encode(base64.decode(key)) }
}

export function transactionIn(interactionId: string, { network }: Payer): string {
  const prefix = paymentInteractionId(network, '')
  if (!interactionId.startsWith(prefix)) {
    throw new Refusal(
      422,
      'invalid_input',
      `Give your domain as evaluator or, if this key paid, ${prefix}TRANSACTION as interaction_id.`,
    )
  }
  const transaction = interactionId.slice(prefix.length)
  return network === BASE ? transaction.toLowerCase() : transaction
}

/** A node is asked only about a wallet that made the payment, so that strangers cannot spend our calls on any. */
export async function requirePayerSignature(
  bureau: Bureau,
  { address }: Payer,
  signed: Signature,
  hasPaid: boolean,
): Promise<void> {
  if (await verifies(signed)) return
  if (
    !(
      hasPaid &&
      isWallet(address) &&
      (await contractAccepts(bureau, BASE, address, signed.text, signed.signature))
    )
  )
    throw badSignature()
}
