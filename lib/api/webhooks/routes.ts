import { webhookApiPath } from '@/lib/policy/webhooks'
import { readInput } from '@/lib/queries/input'
import type { Bureau } from '@/lib/reputation/bureau'
import {
  changeWebhook,
  createWebhook,
  type Own,
  removeWebhook,
  replaceSecret,
  requireWebhook,
  type WebhookRow,
} from '@/lib/webhooks/manage'
import { type DeliveryRow, queueTest, sendAgain } from '@/lib/webhooks/manual'
import { listDeliveries, listWebhooks, viewDelivery, viewWebhook } from '@/lib/webhooks/read'
import { type AccountHandler, readBody } from '../accounts/route'
import { pageHeaders, queryOf, readSlice, shortList } from '../paging'
import { envelope } from '../respond'
import { changeForm, deliveryFilters, webhookForm } from './forms'
import { deliverySchema, webhookSchema, webhookWithSecretSchema } from './schemas'

type ById = { id: string }

function ownIn({ params, account }: Parameters<AccountHandler<ById>>[0]): Own {
  return { id: params.id, accountId: account.id }
}

async function showSecret(bureau: Bureau, row: WebhookRow): Promise<Response> {
  const data = { ...(await viewWebhook(bureau, row)), secret: row.secret }
  return envelope(webhookWithSecretSchema, data, {
    status: 201,
    headers: { location: webhookApiPath(row.id) },
  })
}

async function showQueued(bureau: Bureau, own: Own, row: DeliveryRow): Promise<Response> {
  const delivery = await viewDelivery(bureau, await requireWebhook(bureau.db, own), row)
  return envelope(deliverySchema, delivery, { status: 202 })
}

export const getWebhooks: AccountHandler = async ({ bureau, request, account }) =>
  shortList(webhookSchema, await listWebhooks(bureau, account.id), request)

export const postWebhook: AccountHandler = async ({ bureau, request, account }) => {
  const wish = await readBody(webhookForm(bureau.config.publicUrl), request)
  return showSecret(bureau, await createWebhook(bureau, account.id, wish))
}

export const getWebhook: AccountHandler<ById> = async (call) =>
  envelope(webhookSchema, await viewWebhook(call.bureau, await requireWebhook(call.bureau.db, ownIn(call))))

export const patchWebhook: AccountHandler<ById> = async (call) => {
  const { bureau, request } = call
  await requireWebhook(bureau.db, ownIn(call))
  const changes = await readBody(changeForm(bureau.config.publicUrl), request)
  return envelope(webhookSchema, await viewWebhook(bureau, await changeWebhook(bureau, ownIn(call), changes)))
}

export const deleteWebhook: AccountHandler<ById> = async (call) => {
  await removeWebhook(call.bureau, ownIn(call))
  return new Response(null, { status: 204 })
}

export const postSecret: AccountHandler<ById> = async (call) =>
  showSecret(call.bureau, await replaceSecret(call.bureau, ownIn(call)))

export const postTest: AccountHandler<ById> = async (call) =>
  showQueued(call.bureau, ownIn(call), await queueTest(call.bureau, ownIn(call)))

export const postAttempt: AccountHandler<ById & { delivery: string }> = async (call) =>
  showQueued(call.bureau, ownIn(call), await sendAgain(call.bureau, ownIn(call), call.params.delivery))

export const getDeliveries: AccountHandler<ById> = async (call) => {
  const { bureau, request } = call
  const webhook = await requireWebhook(bureau.db, ownIn(call))
  const [{ state }, slice] = [readInput(deliveryFilters, queryOf(request)), readSlice(request)]
  const { deliveries, total } = await listDeliveries(bureau, webhook, state, slice)
  return envelope(deliverySchema, deliveries, { headers: pageHeaders(request, slice, total) })
}
