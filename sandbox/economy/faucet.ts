import express, { Router } from 'express'
import { isAddress, zeroAddress } from 'viem'
import type { Till } from '../x402/facilitator'
import { DOLLAR, mint } from './acts'

const GIFT = 10 * DOLLAR

/** `POST /` with `{ "address": "0x…" }` mints USDC on Base, since the RPC hosts take no transactions. */
export function faucet(till: Till): Router {
  return Router().post('/', express.json(), async (request, response) => {
    const address: unknown = request.body?.address
    if (typeof address !== 'string' || !isAddress(address) || address === zeroAddress) {
      response.status(400).json({ error: 'The body needs an EVM "address"' })
    } else if (await till.open()) {
      response.json({ amount: String(GIFT), transaction: await till.send(mint(address, GIFT)) })
    } else {
      response.status(503).json({ error: "The sandbox's chains begin with its next run" })
    }
  })
}
