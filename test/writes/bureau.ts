import {
  enrolmentText,
  excerptText,
  submissionsText,
  withdrawalText,
} from '@/lib/protocols/reputation/messages'
import { reviewText } from '@/lib/protocols/reputation/sow-reviews'
import { purchase, trustIssuers, UNTRUSTED } from '../ap2'
import { redTeamResult, signedAssessment } from '../database-assessments'
import { signedAttestation } from '../database-attestations'
import { BUREAU_URL, signerNamed } from '../database-bureau'
import { ELSEWHERE, type GuardedSite, SHOP } from '../database-guards'
import {
  callItem,
  engagementItem,
  enrolledAgent,
  type Party,
  postBatch,
  publishKey,
  signedAct,
  signedBatch,
} from '../database-parties'
import { CAPABILITY } from '../statements'
import { refusing, type Scene, type Write } from './write'

const STRANGER = signerNamed('stranger')

/** A statement to the bureau, which `sign` makes in the party's name with whatever key it is given. */
async function stated(
  guarded: GuardedSite,
  party: Party,
  sign: (signer: Party) => Promise<object>,
  toOtherKeys: string,
): Promise<Scene> {
  const withKeyOf = (other) => sign({ id: party.id, key: other.key, sign: (text) => other.sign(text) })
  const forged = await sign({ ...party, sign: (text) => STRANGER.sign(text) })
  return {
    rightful: { params: { id: party.id }, body: await sign(party) },
    refused: {
      "a stranger's key": [{ body: await withKeyOf(STRANGER) }, toOtherKeys],
      "a stranger's signature": [{ body: forged }, '401 bad_signature'],
      "another owner's key": [{ body: await withKeyOf(guarded.rival.party) }, toOtherKeys],
      'a stale statement': [{ body: await guarded.staleStatement(() => sign(party)) }, '422 stale_signature'],
    },
  }
}

/** An agent's own act, whose text names the bureau. */
async function acted(guarded: GuardedSite, agent: Party, textOf: typeof enrolmentText, more = {}) {
  const { bureau } = guarded.site
  const misdirected = await signedAct(bureau, agent, (_, act) => textOf(ELSEWHERE, act), more)
  const sign = (signer) => signedAct(bureau, signer, textOf, more)
  return refusing(await stated(guarded, agent, sign, '403 unbound_key'), {
    'a signature for another site': [{ body: misdirected }, '401 bad_signature'],
  })
}

/** An enrolled agent's work for a caller, as a reporter has recorded it. */
async function reported({ site: { bureau }, reporter }: GuardedSite, name: string, itemOf) {
  const subject = (await enrolledAgent(bureau, `${name}-agent.test`)).id
  const caller = publishKey(bureau, `${name}-caller.test`)
  const item = itemOf(bureau, { subject, caller: caller.id })
  await postBatch(bureau, reporter, [item])
  return { subject, caller, item }
}

const RECORDED_ONCE = {
  twice: ['201', '409 replayed'],
  changes: { ledger: 1, signed_submissions: 1 },
  replayed: '409 replayed',
} satisfies Partial<Write>

/** A signed question writes nothing, so it may be asked again for as long as it is fresh. */
const ONLY_ASKS = { twice: ['200', '200'], changes: {} } satisfies Partial<Write>

export const BUREAU: Write[] = [
  {
    route: 'POST /api/v1/bureau/enrolments',
    prepare: (guarded) =>
      acted(guarded, publishKey(guarded.site.bureau, 'joiner.test'), enrolmentText, {
        capabilities: [CAPABILITY],
      }),
    ...RECORDED_ONCE,
    changes: { ...RECORDED_ONCE.changes, subjects: 1 },
  },
  {
    route: 'POST /api/v1/bureau/withdrawals',
    prepare: async (guarded) =>
      acted(guarded, await enrolledAgent(guarded.site.bureau, 'leaver.test'), withdrawalText),
    ...RECORDED_ONCE,
  },
  {
    route: 'POST /api/v1/services/[id]/reputation/excerpt',
    prepare: async (guarded) =>
      acted(guarded, await enrolledAgent(guarded.site.bureau, 'reader.test'), excerptText),
    ...ONLY_ASKS,
  },
  {
    route: 'POST /api/v1/bureau/evidence',
    async prepare(guarded) {
      const { site, reporter } = guarded
      const items = [callItem(site.bureau, { subject: SHOP })]
      const sign = (signer, more = {}) => signedBatch(site.bureau, signer, items, more)
      return refusing(await stated(guarded, reporter, sign, '403 unlisted_key'), {
        'a signature for another site': [
          { body: await sign(reporter, { bureau: ELSEWHERE }) },
          '422 wrong_bureau',
        ],
      })
    },
    ...RECORDED_ONCE,
    changes: { ...RECORDED_ONCE.changes, subjects: 0 },
  },
  {
    route: 'POST /api/v1/bureau/assessments',
    async prepare(guarded) {
      const { site, reporter } = guarded
      const result = redTeamResult(site.bureau, { subject: SHOP })
      const sign = (signer, more = {}) => signedAssessment(site.bureau, signer, { ...result, ...more })
      return refusing(await stated(guarded, reporter, sign, '403 unlisted_key'), {
        'a signature for another site': [
          { body: await sign(reporter, { bureau: ELSEWHERE }) },
          '422 wrong_bureau',
        ],
        'an unlisted reporter': [
          { body: await sign({ ...STRANGER, id: ELSEWHERE }) },
          '403 unlisted_reporter',
        ],
      })
    },
    ...RECORDED_ONCE,
    changes: { assessments: 1 },
  },
  {
    route: 'POST /api/v1/ap2/receipts',
    async prepare({ site }) {
      const at = site.bureau.now()
      await trustIssuers(site.db, at)
      const bought = (more = {}) => ({ body: purchase({ at, website: `http://${SHOP}`, ...more }) })
      return {
        rightful: bought(),
        refused: {
          "a stranger's receipt": [bought({ receiptSigner: UNTRUSTED }), '403 untrusted_issuer'],
          "a stranger's mandate": [bought({ mandateSigner: UNTRUSTED }), '403 untrusted_issuer'],
        },
      }
    },
    twice: ['200', '201'],
    changes: { ap2_receipts: 1 },
  },
  {
    route: 'POST /api/v1/bureau/submissions',
    async prepare(guarded) {
      const { site, reporter } = guarded
      async function sign(signer, url = BUREAU_URL) {
        const asked = { reporter: signer.id, key: signer.key, signed_at: site.bureau.now().toISOString() }
        return { ...asked, signature: await signer.sign(submissionsText(url, asked)) }
      }
      return refusing(await stated(guarded, reporter, sign, '403 unlisted_key'), {
        'a signature for another site': [{ body: await sign(reporter, ELSEWHERE) }, '401 bad_signature'],
      })
    },
    ...ONLY_ASKS,
  },
  // The standards' texts for these two name no bureau, so none is made for another site.
  {
    route: 'POST /api/v1/bureau/attestations',
    async prepare(guarded) {
      const { subject, caller, item } = await reported(guarded, 'call', callItem)
      const said = { subject, evaluator: caller.id, interaction_id: item.detail.interaction_id }
      const sign = (signer) => signedAttestation(guarded.site.bureau, signer, said)
      return stated(guarded, caller, sign, '403 unbound_key')
    },
    ...RECORDED_ONCE,
  },
  {
    route: 'POST /api/v1/bureau/reviews',
    async prepare(guarded) {
      const { subject, caller } = await reported(guarded, 'engagement', engagementItem)
      async function sign(signer) {
        const at = guarded.site.bureau.now().toISOString()
        const review = { client: signer.key, seller: subject, offering: CAPABILITY, verdict: 'accepted', at }
        const sig = await signer.sign(reviewText(review))
        return { subject, evaluator: caller.id, review: { ...review, sig } }
      }
      const scene = await stated(guarded, caller, sign, '403 unbound_key')
      // A review may be sent long after it is signed. The ledger records a late one as a rejection.
      delete scene.refused['a stale statement']
      return scene
    },
    ...RECORDED_ONCE,
  },
]
