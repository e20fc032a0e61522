import { z } from 'zod'
import { Refusal } from '@/lib/core/errors'
import { dig } from '@/lib/core/json'
import { readForm } from '@/lib/protocols/reputation/read-form'
import { isServiceId } from '@/lib/protocols/service-id'
import { readBody } from '../accounts/route'
import { queryOf } from '../paging'
import { relay, sandboxRoute } from './relay'
import {
  drawingSchema,
  placeSchema,
  pushSchema,
  signingSchema,
  solanaPaymentSchema,
  typedSigningSchema,
} from './schemas'

const WALLET = 'http://wallet.test'
const PUBLISHER = 'http://publisher.test'
const FAUCET = 'http://faucet.test'
const AUTHOR = 'http://author.test'

export const getPersonas = sandboxRoute(({ bureau, request }) => {
  const { searchParams } = new URL(request.url)
  const service = searchParams.get('service') ?? ''
  if (service && !isServiceId(service))
    throw new Refusal(422, 'invalid_input', 'service must be a service id.')
  const paying = String(searchParams.get('paying') === 'true')
  return relay(bureau.http, `${WALLET}/personas?${new URLSearchParams({ service, paying })}`)
})

export const postSignature = sandboxRoute(async ({ bureau, request }) => {
  const body = await readBody(z.unknown(), request)
  return dig(body, 'typedData') === undefined
    ? relay(bureau.http, `${WALLET}/sign`, readForm(signingSchema, body))
    : relay(bureau.http, `${WALLET}/sign-typed-data`, readForm(typedSigningSchema, body))
})

export const postDrawing = sandboxRoute(async ({ bureau, request }) =>
  relay(bureau.http, FAUCET, await readBody(drawingSchema, request)),
)

export const postSolanaPayment = sandboxRoute(async ({ bureau, request }) =>
  relay(bureau.http, `${WALLET}/solana-pay`, await readBody(solanaPaymentSchema, request)),
)

export const getRepositories = sandboxRoute(({ bureau }) => relay(bureau.http, `${AUTHOR}/repositories`))

export const putRepository = sandboxRoute(async ({ bureau, request }) =>
  relay(bureau.http, `${AUTHOR}/push`, await readBody(pushSchema, request)),
)

export const getPlace = sandboxRoute(({ bureau, request }) =>
  relay(bureau.http, `${PUBLISHER}/look`, readForm(placeSchema, queryOf(request))),
)

export const putPlace = sandboxRoute(async ({ bureau, request }) =>
  relay(bureau.http, `${PUBLISHER}/publish`, await readBody(placeSchema, request)),
)

export const deletePlace = sandboxRoute(async ({ bureau, request }) =>
  relay(bureau.http, `${PUBLISHER}/remove`, await readBody(placeSchema, request)),
)
