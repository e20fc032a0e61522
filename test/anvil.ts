// Base on anvil, as a world's hosts and its buyers use it. Wallets go by the names that their keys derive from.
import type { FacilitatorClient } from '@x402/core/server'
import { ExactEvmScheme } from '@x402/evm/exact/client'
import { x402Client } from '@x402/fetch'
import type { Hex } from 'viem'
import { BASE, USDC } from '@/lib/core/networks'
import type { LocalChain } from '@/sandbox/chain/anvil'
import { usdcAbi } from '@/sandbox/chain/contracts'
import { evmAccount, evmAddress } from '@/sandbox/keys'
import type { Answer, Asked } from './database-world'

export async function askNode({ url }: LocalChain, { body }: Asked): Promise<Answer> {
  const reply = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
  return { text: await reply.text() }
}

export async function askFacilitator(facilitator: FacilitatorClient, { url, body }: Asked): Promise<Answer> {
  const { paymentPayload, paymentRequirements } = JSON.parse(body)
  return { json: await facilitator[url.pathname.slice(1)](paymentPayload, paymentRequirements) }
}

export async function callUsdc({ client }: LocalChain, from: string, data: Hex): Promise<Hex> {
  const hash = await client.sendTransaction({ account: evmAddress(from), to: USDC[BASE], data })
  await client.waitForTransactionReceipt({ hash })
  return hash
}

export function usdcHeldBy({ client }: LocalChain, name: string): Promise<bigint> {
  return client.readContract({
    address: USDC[BASE],
    abi: usdcAbi,
    functionName: 'balanceOf',
    args: [evmAddress(name)],
  })
}

/** The official client, allowed to spend the price of an audit. */
export function clientOf(name: string): x402Client {
  return new x402Client()
    .register(BASE, new ExactEvmScheme(evmAccount(name)))
    .setSpendControls({ maxAmountPerPayment: '$5' })
}
