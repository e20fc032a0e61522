import { Refusal } from '@/lib/core/errors'
import { readForm } from '@/lib/protocols/reputation/read-form'
import { isServiceId } from '@/lib/protocols/service-id'
import { readBody } from '../accounts/route'
import { relay, sandboxRoute } from './relay'
import { placeSchema, signingSchema } from './schemas'

const WALLET = 'http://wallet.test'
const PUBLISHER = 'http://publisher.test'

export const getPersonas = sandboxRoute(({ bureau, request }) => {
  const service = new URL(request.url).searchParams.get('service') ?? ''
  if (service && !isServiceId(service))
    throw new Refusal(422, 'invalid_input', 'service must be a service id.')
  return relay(bureau.http, `${WALLET}/personas?${new URLSearchParams({ service })}`)
})

export const postSignature = sandboxRoute(async ({ bureau, request }) =>
  relay(bureau.http, `${WALLET}/sign`, await readBody(signingSchema, request)),
)

export const getPlace = sandboxRoute(({ bureau, request }) => {
  const query = Object.fromEntries(new URL(request.url).searchParams)
  return relay(bureau.http, `${PUBLISHER}/look`, readForm(placeSchema, query))
})

export const putPlace = sandboxRoute(async ({ bureau, request }) =>
  relay(bureau.http, `${PUBLISHER}/publish`, await readBody(placeSchema, request)),
)

export const deletePlace = sandboxRoute(async ({ bureau, request }) =>
  relay(bureau.http, `${PUBLISHER}/remove`, await readBody(placeSchema, request)),
)
