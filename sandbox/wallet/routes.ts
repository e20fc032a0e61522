import express, { Router } from 'express'
import type { Hex } from 'viem'
import { signingSchema, solanaPaymentSchema, typedSigningSchema } from '@/lib/api/sandbox/schemas'
import { readForm } from '@/lib/protocols/reputation/read-form'
import type { Clock } from '../clock'
import { topUp } from '../economy/faucet'
import { evmAddress, solanaAddress } from '../keys'
import type { SolanaPayments } from '../solana/payments'
import type { Till } from '../x402/facilitator'
import { KEYS } from './keys'
import { AUDIT_BUYER, personasFor } from './personas'
import { amountAuthorizedBy, signTypedData } from './typed-data'

/** The keys behind the site's built-in wallet. It signs for any name, whose key anyone could derive anyway. */
export function testWallet(clock: Clock, till: Till, solana: SolanaPayments): Router {
  return Router()
    .use(express.json())
    .get('/personas', ({ query }, response) => {
      response.json({ personas: personasFor(String(query.service), clock, query.paying === 'true') })
    })
    .post('/sign', async ({ body }, response) => {
      const { kind, holder, message } = readForm(signingSchema, body)
      response.json({ signature: await KEYS[kind].sign(holder, message as Hex) })
    })
    .post('/sign-typed-data', async ({ body }, response) => {
      const { kind, holder, typedData } = readForm(typedSigningSchema, body)
      const signature = await signTypedData(kind, holder, typedData)
      if (holder === AUDIT_BUYER && !clock.isInThePast)
        await topUp(till, evmAddress(holder), amountAuthorizedBy(typedData))
      response.json({ signature })
    })
    .post('/solana-pay', ({ body }, response) => {
      const { url, amount } = readForm(solanaPaymentSchema, body)
      response.json(solana.pay(url, solanaAddress(AUDIT_BUYER), amount))
    })
}
