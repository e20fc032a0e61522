import express, { Router } from 'express'
import { type Address, isAddress, zeroAddress } from 'viem'
import type { ChainClient } from '../chain/anvil'
import { BASE, USDC, usdcAbi } from '../chain/contracts'
import type { Till } from '../x402/facilitator'
import { DOLLAR, mint } from './acts'

const GIFT = 10 * DOLLAR

function balanceOf(client: ChainClient, address: Address): Promise<bigint> {
  return client.readContract({
    address: USDC[BASE],
    abi: usdcAbi,
    functionName: 'balanceOf',
    args: [address],
  })
}

/** Mints what a wallet lacks of an amount. */
export async function topUp(till: Till, address: Address, amount: number): Promise<void> {
  const client = await till.open()
  const lacking = client ? amount - Number(await balanceOf(client, address)) : 0
  if (lacking > 0) await till.send(mint(address, lacking))
}

/** `POST /` with `{ "address": "0x…" }` mints USDC on Base, since the RPC hosts take no transactions. */
export function faucet(till: Till): Router {
  return Router().post('/', express.json(), async (request, response) => {
    const address: unknown = request.body?.address
    if (typeof address !== 'string' || !isAddress(address) || address === zeroAddress) {
      response.status(400).json({ error: 'The body needs an EVM "address"' })
      return
    }
    const client = await till.open()
    if (!client) {
      response.status(503).json({ error: "The sandbox's chains begin with its next run" })
      return
    }
    const transaction = await till.send(mint(address, GIFT))
    response.json({ amount: String(GIFT), transaction, balance: String(await balanceOf(client, address)) })
  })
}
