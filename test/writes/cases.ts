import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'
import { BUYER, type GuardedSite, SHOP } from '../database-guards'
import { byOwner, byReviewers, type Service, type Write } from './write'

const RULING = { stage: 'first', outcome: 'upheld', reasons: 'I looked.' }

const disputeOf = ({ id }: Service) => ({
  subject: id,
  target: 'category',
  category: CATEGORIES[0].id,
  statement: 'It is wrong.',
})

async function openCase(service: Service, guarded: GuardedSite) {
  const { id } = await guarded.must('POST /api/v1/cases', { as: service.owner, body: disputeOf(service) })
  return { id }
}

export const CASES: Write[] = [
  {
    route: 'POST /api/v1/cases',
    of: 'a dispute',
    prepare: byOwner((service) => ({ body: disputeOf(service) })),
    twice: ['201', '409 already_open'],
    changes: { cases: 1, case_events: 2 },
  },
  {
    route: 'POST /api/v1/cases',
    of: 'a complaint',
    prepare: async (guarded) => ({
      rightful: {
        as: guarded.buyer,
        body: { subject: SHOP, transaction: guarded.paid[BUYER.address], statement: 'It sent nothing.' },
      },
      refused: await guarded.withoutSessionOf(guarded.buyer, '403 not_payer'),
    }),
    twice: ['201', '409 already_open'],
    changes: { cases: 1, case_events: 2 },
  },
  {
    route: 'POST /api/v1/cases/[id]/comments',
    prepare: byOwner(
      async (...scene) => ({ params: await openCase(...scene), body: { text: 'One more thing.' } }),
      '403 not_a_party',
    ),
    twice: ['201', '409 already_said'],
    changes: { case_events: 1 },
  },
  {
    route: 'POST /api/v1/cases/[id]/withdrawal',
    prepare: byOwner(async (...scene) => ({ params: await openCase(...scene), body: {} }), '403 not_opener'),
    twice: ['201', '409 case_closed'],
    changes: { cases: 0, case_events: 1 },
  },
  {
    route: 'POST /api/v1/cases/[id]/rulings',
    prepare: byReviewers(async (...scene) => ({ params: await openCase(...scene), body: RULING })),
    twice: ['201', '409 case_closed'],
    changes: { cases: 0, case_events: 2, corrections: 1 },
  },
  {
    route: 'POST /api/v1/cases/[id]/appeals',
    prepare: byOwner(async (service, guarded) => {
      const [params, body] = [await openCase(service, guarded), { ...RULING, outcome: 'rejected' }]
      await guarded.must('POST /api/v1/cases/[id]/rulings', { as: guarded.reviewers[0], params, body })
      return { params, body: { statement: 'Look again.' } }
    }, '403 not_a_party'),
    twice: ['201', '409 already_appealed'],
    changes: { cases: 0, case_events: 2 },
  },
]
