import { BaseError, type Hex, type TypedDataDefinition } from 'viem'
import { messageOf, Refusal } from '@/lib/core/errors'
import { dig, parseJson } from '@/lib/core/json'
import { BASE } from '../chain/contracts'
import { asSmartWallet } from '../chain/smart-wallet'
import { evmAccount } from '../keys'

function invalid(cause: string): Refusal {
  return new Refusal(422, 'invalid_input', `typedData ${cause}.`)
}

/** As `eth_signTypedData_v4` does. Like a real wallet, it refuses a domain on another chain than its own. */
export async function signTypedData(kind: 'evm' | 'smart', holder: string, json: string): Promise<Hex> {
  const given = parseJson(json)
  if (typeof dig(given, 'primaryType') !== 'string') throw invalid('must be EIP-712 data, in JSON')
  const typed = given as TypedDataDefinition
  const chainId = typed.domain?.chainId
  if (chainId !== undefined && Number(chainId) !== BASE) throw invalid('must be for Base')
  try {
    // JSON may carry the chain's id as text, which viem would leave out of the domain.
    const domain = { ...typed.domain, ...(chainId !== undefined && { chainId: BASE }) }
    const signature = await evmAccount(holder).signTypedData({ ...typed, domain })
    return kind === 'smart' ? asSmartWallet(holder, signature) : signature
  } catch (error) {
    throw invalid(
      `does not fit its types (${error instanceof BaseError ? error.shortMessage : messageOf(error)})`,
    )
  }
}

/** What it would let someone take, by EIP-3009. Zero for any other typed data. */
export function amountAuthorizedBy(json: string): number {
  const typed = parseJson(json)
  const amount = Number(dig(typed, 'message', 'value'))
  return dig(typed, 'primaryType') === 'TransferWithAuthorization' && Number.isSafeInteger(amount)
    ? amount
    : 0
}
