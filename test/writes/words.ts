import { reviewMessage } from '@/lib/policy/reviews'
import { BUREAU_URL } from '../database-bureau'
import { BUYER, ELSEWHERE, type GuardedSite, SHOP } from '../database-guards'
import type { TestWallet } from '../database-wallets'
import { paidSite } from '../database-world'
import { byOwner, byReviewers, type Write } from './write'

export async function signedReview({ site, paid }: GuardedSite, payer: TestWallet, url = BUREAU_URL) {
  const signedAt = site.bureau.now().toISOString()
  const review = { transaction: paid[payer.address], stars: 4, text: 'Fine.', signedAt }
  return { ...review, signature: await payer.sign(reviewMessage(url, SHOP, review)) }
}

export const WORDS: Write[] = [
  {
    route: 'POST /api/v1/replies',
    prepare: byOwner(({ id }) => ({ body: { subject: id, target: 'rating', text: 'We differ.' } })),
    twice: ['200', '201'],
    changes: { replies: 1, reply_versions: 1 },
  },
  {
    route: 'POST /api/v1/notices',
    prepare: byReviewers(async ({ id, owner }, guarded) => {
      const body = { subject: id, target: 'rating', text: 'Rude words.' }
      const reply = await guarded.must('POST /api/v1/replies', { as: owner, body })
      return { body: { item: `reply:${reply.id}`, reason: 'Abuse' } }
    }),
    twice: ['200', '201'],
    changes: { notices: 1 },
  },
  {
    route: 'POST /api/v1/services/[id]/reviews',
    async prepare(guarded) {
      const sign = (wallet = BUYER, url = BUREAU_URL) => signedReview(guarded, wallet, url)
      const sent = { as: guarded.buyer, params: { id: SHOP } }
      const first = await sign()
      guarded.site.bureau.wait({ ms: 1 })
      for (const body of [first, await sign()])
        await guarded.must('POST /api/v1/services/[id]/reviews', { ...sent, body })
      guarded.site.bureau.wait({ ms: 1 })
      const forged = await sign({ ...BUYER, sign: guarded.rival.wallet.sign })
      return {
        rightful: { ...sent, body: await sign() },
        refused: {
          ...(await guarded.withoutSessionOf(guarded.buyer, '403 not_payer')),
          "another owner's signature": [{ body: forged }, '401 bad_signature'],
          'a stale statement': [{ body: await guarded.staleStatement(sign) }, '422 stale_signature'],
          'an earlier version again': [{ body: first }, '409 superseded'],
          'a signature for another site': [{ body: await sign(BUYER, ELSEWHERE) }, '401 bad_signature'],
        },
      }
    },
    twice: ['200', '201'],
    changes: { review_versions: 1 },
    // The latest version again is a retry, and is answered with the review as it stands.
    replayed: '200',
  },
  {
    route: 'POST /api/v1/submissions',
    async prepare({ site }) {
      site.world.sites['unlisted.test'] = paidSite
      return { rightful: { body: { url: 'http://unlisted.test/paid', protocol: 'x402' } }, refused: {} }
    },
    twice: [/^20[01]$/, '201'],
    changes: { submission_attempts: 2, endpoints: 1, listings: 1, listed_endpoints: 1 },
  },
]
