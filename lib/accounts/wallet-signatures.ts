import { contractAccepts, isBytesInHex } from '@/lib/chain/wallet-signatures'
import { Refusal } from '@/lib/core/errors'
import { CHAIN_LABELS, EVM_CHAINS, type EvmChain } from '@/lib/core/networks'
import { networkName } from '@/lib/core/paths'
import { ANY_EVM_CHAIN } from '@/lib/policy/proofs'
import { isWallet } from '@/lib/protocols/reputation/keys'
import type { Bureau } from '@/lib/reputation/bureau'
import { verifies } from '@/lib/reputation/signatures'
import type { Wallet } from './sessions'

/** The most that a wallet may prove to hold: an EVM address on every chain, if it is a plain key. */
export function asPlainKey({ network, address }: Wallet): Wallet {
  return { network: isWallet(address) ? ANY_EVM_CHAIN : network, address }
}

/** The chain of a wallet that is held as a contract. */
export function contractChainOf({ network }: Wallet): EvmChain | undefined {
  return EVM_CHAINS.find((chain) => chain === network)
}

function notSignedBy(address: string, advice = ''): Refusal {
  return new Refusal(401, 'bad_signature', `${address} did not sign this message.${advice}`)
}

/** The wallet as its signature shows it to be held. A plain key needs no node, whatever its chain. */
export async function verifyWalletSignature(
  bureau: Bureau,
  wallet: Wallet,
  text: string,
  signature: string,
): Promise<Wallet> {
  const { network, address } = wallet
  if (await verifies({ key: address, text, signature })) return asPlainKey(wallet)
  if (!isWallet(address) || network === ANY_EVM_CHAIN || !isBytesInHex(signature)) throw notSignedBy(address)

  const chain = contractChainOf(wallet)
  if (!chain) {
    const chains = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
      EVM_CHAINS.map((one) => CHAIN_LABELS[one]),
    )
    throw new Refusal(
      422,
      'unsupported_chain',
      `This is not a signature by the key of ${address}, and we have no node on ${networkName(network)} to ask a smart wallet. Switch the wallet to ${chains}, and sign again.`,
    )
  }
  if (await contractAccepts(bureau, chain, address, text, signature)) return { network, address }
  throw notSignedBy(address, ` If it is a smart wallet, check that it is one on ${CHAIN_LABELS[chain]}.`)
}
