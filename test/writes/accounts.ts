import { createKeyedAccount } from '@/lib/accounts/account-keys'
import { BUREAU_URL } from '../database-bureau'
import { CROSS_SITE, ELSEWHERE, type GuardedSite, SELLER, SHOP } from '../database-guards'
import { answerChallenge, evmWallet, type TestWallet } from '../database-wallets'
import { byOwner, refusing, type Scene, type Service, type Write } from './write'

/** The wrong answers to a wallet's challenge, and the right one. */
async function challenged(guarded: GuardedSite, wallet: TestWallet, asked = {}, as = null): Promise<Scene> {
  const answer = (sign = wallet.sign) => answerChallenge(guarded.site, { ...wallet, sign }, asked, as)
  const forElsewhere = (text) =>
    wallet.sign(text.replaceAll(new URL(BUREAU_URL).host, new URL(ELSEWHERE).host))
  const expired = await guarded.expiredChallenge(answer)
  return {
    rightful: { as, body: await answer() },
    refused: {
      "a stranger's signature": [{ body: await answer(evmWallet('stranger').sign) }, '401 bad_signature'],
      "another owner's signature": [{ body: await answer(guarded.rival.wallet.sign) }, '401 bad_signature'],
      'an expired challenge': [{ body: expired }, '401 challenge_expired'],
      'a signature for another site': [{ body: await answer(forElsewhere) }, '401 bad_signature'],
      ...CROSS_SITE,
    },
  }
}

async function ownClaim({ owner }: Service, { site }: GuardedSite) {
  return { params: { id: (await site.db.proof.findFirstOrThrow({ where: { accountId: owner.id } })).id } }
}

export const ACCOUNTS: Write[] = [
  {
    route: 'POST /api/v1/sessions',
    of: 'a wallet',
    prepare: (guarded) => challenged(guarded, evmWallet('newcomer')),
    twice: ['201', '401 unknown_nonce'],
    changes: { accounts: 1, account_wallets: 1, sessions: 1, challenges: -1 },
    replayed: '401 unknown_nonce',
  },
  {
    route: 'POST /api/v1/sessions',
    of: 'an account key',
    async prepare({ site, rival }) {
      const { accountKey } = await createKeyedAccount(site.db, site.bureau.now())
      const guess = { body: { accountKey: accountKey.slice(0, -1) } }
      return {
        rightful: { body: { accountKey } },
        refused: {
          'a stranger': [guess, '401 bad_account_key'],
          'another owner': [{ ...guess, as: rival }, '401 bad_account_key'],
          ...CROSS_SITE,
        },
      }
    },
    // A key is meant to be used again, and each use is a session.
    twice: ['201', '201'],
    changes: { sessions: 2 },
  },
  {
    route: 'DELETE /api/v1/sessions/current',
    prepare: async ({ site }) => ({ rightful: { as: await site.user() }, refused: CROSS_SITE }),
    twice: ['204', '204'],
    changes: { sessions: -1 },
  },
  {
    route: 'POST /api/v1/account/wallets',
    async prepare(guarded) {
      const user = await guarded.site.user()
      const scene = await challenged(guarded, evmWallet('linked'), { purpose: 'link' }, user)
      return refusing(scene, await guarded.withoutSessionOf(user, '401 wrong_account'))
    },
    twice: ['201', '401 unknown_nonce'],
    changes: { account_wallets: 1, challenges: -1 },
    replayed: '401 unknown_nonce',
  },
  {
    route: 'POST /api/v1/claims/wallet',
    async prepare(guarded) {
      const user = await guarded.site.user()
      return refusing(await challenged(guarded, SELLER, { purpose: 'claim', service: SHOP }, user), {
        'a stranger': [{ as: null }, '401 wrong_account'],
        'another owner': [{ as: guarded.rival }, '401 wrong_account'],
        ...(await guarded.deadSessions(user, '401 wrong_account')),
      })
    },
    twice: ['201', '401 unknown_nonce'],
    changes: { proofs: 1, account_wallets: 1, challenges: -1 },
    replayed: '401 unknown_nonce',
  },
  {
    route: 'POST /api/v1/claims',
    async prepare(guarded) {
      const as = await guarded.site.user()
      return {
        rightful: { as, body: { kind: 'domain', service: SHOP } },
        refused: { ...(await guarded.deadSessions(as)), ...CROSS_SITE },
      }
    },
    twice: ['200', '201'],
    changes: { proofs: 1 },
  },
  {
    route: 'POST /api/v1/claims/[id]/checks',
    async prepare(guarded) {
      const [{ id: service }, as] = [await guarded.service(), await guarded.site.user()]
      const claim = await guarded.must('POST /api/v1/claims', { as, body: { kind: 'domain', service } })
      guarded.site.world.sites[service] = () => ({ json: { assayVerification: claim.token } })
      // Until it is proven, a claim is its maker's secret.
      return { rightful: { as, params: claim }, refused: await guarded.withoutSessionOf(as, '404 not_found') }
    },
    twice: ['200', '200'],
    changes: { proofs: 0 },
  },
  {
    route: 'DELETE /api/v1/claims/[id]',
    prepare: byOwner(ownClaim),
    twice: ['204', '204'],
    changes: { proofs: 0 },
  },
]
