import { type GuardedSite, SHOP } from '../database-guards'
import type { Write } from './write'

const WISH = { url: 'http://inbox.test/guarded', subjects: [SHOP] }

/** A request about a webhook that a buyer has just made. `ask` gives its body, and its further parameters. */
function aboutOwn(ask = async (_guarded: GuardedSite, _own) => ({})): Write['prepare'] {
  return async (guarded) => {
    const as = await guarded.site.user()
    const { id } = await guarded.must('POST /api/v1/webhooks', { as, body: WISH })
    const { body, ...params } = await ask(guarded, { as, params: { id } })
    return {
      rightful: { as, body, params: { id, ...params } },
      refused: await guarded.withoutSessionOf(as, '404 not_found'),
    }
  }
}

export const WEBHOOKS: Write[] = [
  {
    route: 'POST /api/v1/webhooks',
    async prepare(guarded) {
      const as = await guarded.site.user()
      const { 'another owner': _, ...refused } = await guarded.withoutSessionOf(as, '')
      return { rightful: { as, body: WISH }, refused }
    },
    twice: ['201', '409 already_exists'],
    changes: { webhooks: 1 },
  },
  {
    route: 'PATCH /api/v1/webhooks/[id]',
    prepare: aboutOwn(async () => ({ body: { isPaused: true } })),
    twice: ['200', '200'],
    changes: { webhooks: 0 },
  },
  {
    route: 'DELETE /api/v1/webhooks/[id]',
    prepare: aboutOwn(),
    twice: ['204', '404 not_found'],
    changes: { webhooks: -1 },
  },
  {
    route: 'POST /api/v1/webhooks/[id]/secrets',
    prepare: aboutOwn(),
    twice: ['201', '201'],
    changes: { webhooks: 0 },
  },
  {
    route: 'POST /api/v1/webhooks/[id]/tests',
    prepare: aboutOwn(),
    twice: ['202', '202'],
    changes: { webhook_deliveries: 1 },
  },
  {
    route: 'POST /api/v1/webhooks/[id]/deliveries/[delivery]/attempts',
    prepare: aboutOwn(async (guarded, own) => {
      const { id } = await guarded.must('POST /api/v1/webhooks/[id]/tests', own)
      await guarded.site.db.webhookDelivery.update({ where: { id }, data: { state: 'failed' } })
      return { delivery: id }
    }),
    twice: ['202', '202'],
    changes: { webhook_deliveries: 0 },
  },
]
