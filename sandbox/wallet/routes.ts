import express, { Router } from 'express'
import type { Hex } from 'viem'
import { signingSchema } from '@/lib/api/sandbox/schemas'
import { readForm } from '@/lib/protocols/reputation/read-form'
import type { Clock } from '../clock'
import { KEYS } from './keys'
import { personasFor } from './personas'

/** The keys behind the site's built-in wallet. It signs for any name, whose key anyone could derive anyway. */
export function testWallet(clock: Clock): Router {
  return Router()
    .get('/personas', ({ query }, response) => {
      response.json({ personas: personasFor(String(query.service), clock) })
    })
    .post('/sign', express.json(), async ({ body }, response) => {
      const { kind, holder, message } = readForm(signingSchema, body)
      response.json({ signature: await KEYS[kind].sign(holder, message as Hex) })
    })
}
