import { addressOf } from '../base-node'
import { signerNamed } from '../database-bureau'
import type { GuardedSite } from '../database-guards'
import { byOwner, type Service, type Write } from './write'

const TEST_WALLET = addressOf('test wallet')

async function firstRoute({ id: serviceId }: Service, { site }: GuardedSite) {
  return { id: (await site.db.endpoint.findFirstOrThrow({ where: { serviceId } })).id }
}

export const OWNERS: Write[] = [
  {
    route: 'PUT /api/v1/services/[id]/profile',
    prepare: byOwner(() => ({ body: { displayName: 'Mine' } })),
    twice: ['200', '200'],
    changes: { profiles: 1 },
  },
  {
    route: 'PUT /api/v1/endpoints/[id]/retirement',
    prepare: byOwner(async (...scene) => ({ params: await firstRoute(...scene), body: {} })),
    twice: ['200', '200'],
    changes: { retirements: 1 },
  },
  {
    route: 'DELETE /api/v1/endpoints/[id]/retirement',
    prepare: byOwner(async (service, guarded) => {
      const params = await firstRoute(service, guarded)
      await guarded.must('PUT /api/v1/endpoints/[id]/retirement', { as: service.owner, params, body: {} })
      return { params }
    }),
    twice: ['204', '204'],
    changes: { retirements: 0 },
  },
  {
    route: 'POST /api/v1/services/[id]/test-wallets',
    prepare: byOwner(() => ({ body: { address: TEST_WALLET } })),
    twice: ['201', '201'],
    changes: { test_wallets: 1 },
  },
  {
    route: 'DELETE /api/v1/services/[id]/test-wallets/[address]',
    prepare: byOwner(async ({ id, owner }, guarded) => {
      const body = { address: TEST_WALLET }
      await guarded.must('POST /api/v1/services/[id]/test-wallets', { as: owner, params: { id }, body })
      return { params: { id, ...body } }
    }),
    twice: ['204', '204'],
    changes: { test_wallets: 0 },
  },
  {
    route: 'POST /api/v1/services/[id]/retests',
    prepare: byOwner(() => ({ body: {} })),
    twice: ['201', '409 just_retested'],
    changes: { retests: 1 },
  },
  {
    route: 'POST /api/v1/services/[id]/keys',
    prepare: byOwner(({ id }) => ({ body: { key: signerNamed(id).key } })),
    twice: ['201', '201'],
    changes: { owner_keys: 1 },
  },
]
