import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { describe, expect, it } from 'vitest'
import { Identities } from '@/components/service/identities'
import { identity as identitySchema } from '@/lib/api/identity-schemas'
import { provenanceOf } from '@/lib/api/labels'
import { BASE } from '@/lib/core/networks'
import { FEEDBACK_LIMITS } from '@/lib/protocols/erc8004/feedback'
import { listIdentities } from '@/lib/queries/identities'
import { address, fileOf, inline, OWNER, provingSite, useRegistries } from '@/test/database-erc8004'
import { nightOf } from '@/test/database-world'
import { matchFeedback } from './paid'

const { createWorld, rate, register, reputation, sweep } = useRegistries()

const [ANN, BOB, CAT, DAN, EVE, FAY, GUS] = ['c1', 'c2', 'c3', 'c4', 'c5', 'c6', 'c7'].map(address)
const [SHOP, OTHER_SHOP] = ['d1', 'd2'].map(address)

/** Agent 0 is a.test's own. Agent 1 only says so. */
async function ratedWorld() {
  const world = await createWorld()
  world.sites['a.test'] = provingSite(0)
  const file = inline(fileOf({ x402: 'http://a.test/paid', MCP: 'http://other.test/mcp' }))
  await register(file, file)
  return world
}

const feedbackOf = async (world) => (await listIdentities(world.db, 'a.test'))[0].feedback

describe('feedback', () => {
  it('is tallied by tag with its sign and decimals, and loses what is revoked', async () => {
    const world = await ratedWorld()
    await rate(ANN, 0, 80n)
    await rate(BOB, 0, 995n, 'starred', 1)
    await rate(ANN, 0, -(10n ** 38n), 'yield\0', 18)
    await sweep(world)
    expect((await feedbackOf(world)).tags).toMatchObject([
      { tag1: 'starred', all: { raters: 2, mean: '89.75' }, paid: { raters: 0, mean: null } },
      { tag1: 'yield', all: { mean: '-100000000000000000000' } },
    ])

    await reputation(BOB, 'revokeFeedback', 0, 1)
    await sweep(world)
    const feedback = await feedbackOf(world)
    expect(feedback).toMatchObject({ entries: 2, raters: 1, revoked: 1, isComplete: true })
    expect(feedback.tags[0]).toMatchObject({ tag1: 'starred', revoked: 1, all: { mean: '80' } })
  })

  it("keeps only the latest of one rater's flood, and says that there is more", async ({
    onTestFinished,
  }) => {
    const { perRater } = FEEDBACK_LIMITS
    onTestFinished(() => void Object.assign(FEEDBACK_LIMITS, { perRater }))
    FEEDBACK_LIMITS.perRater = 2
    const world = await ratedWorld()
    await rate(ANN, 0, 100n)
    await rate(BOB, 0, 1n)
    await sweep(world)
    for (const value of [2n, 3n, 5n]) await rate(BOB, 0, value)
    await sweep(world)
    expect(await feedbackOf(world)).toMatchObject({
      entries: 3,
      isComplete: false,
      tags: [{ all: { mean: '52' } }],
    })
  })

  it('marks the raters who really paid, and remembers them after the transfers are gone', async () => {
    const world = await ratedWorld()
    const { db } = world
    const payments = [
      { payer: ANN, recipient: OWNER, stars: 90n, independentCount: 1 },
      { payer: BOB, recipient: SHOP, stars: 70n, independentCount: 0 },
      { payer: CAT, recipient: OWNER, evidence: 'plain' },
      { payer: DAN, recipient: OWNER, evidence: null },
      { payer: EVE, recipient: OWNER, amount: 0 },
      { payer: FAY, recipient: OTHER_SHOP },
      { payer: GUS, recipient: OWNER, at: nightOf(0.5) },
    ]
    for (const { payer, stars = 0n } of payments) await rate(payer, 0, stars)
    const { run } = await sweep(world)
    const [network, at] = [BASE, nightOf(-1)]
    for (const { id, host } of await db.endpoint.findMany()) {
      const wallet = host === 'a.test' ? SHOP : OTHER_SHOP
      await db.quote.create({
        data: { endpointId: id, network, wallet, scheme: 'exact', amount: 5, firstAt: at, lastAt: at },
      })
    }
    for (const [index, { stars: _, independentCount, ...payment }] of payments.entries()) {
      const { payer, recipient: wallet } = payment
      const usual = {
        network,
        transaction: `0x0${index}`,
        index,
        position: 1,
        at,
        amount: 5,
        evidence: 'eip3009',
      }
      await db.transfer.create({ data: { ...usual, sender: payer, ...payment } })
      const figures = { count: 1, volume: 5, independentVolume: 0, standing: 1, exclusions: [] }
      if (independentCount !== undefined)
        await db.payerRating.create({
          data: { runId: run.id, network, wallet, payer, independentCount, ...figures },
        })
    }
    const tags = [
      { all: { raters: 7 }, paid: { raters: 2, mean: '80' }, independent: { raters: 1, mean: '90' } },
    ]

    await matchFeedback(db, run)
    await matchFeedback(db, run)
    expect(await feedbackOf(world)).toMatchObject({ tags })
    expect(await db.raterPayment.findMany({ orderBy: { client: 'asc' } })).toMatchObject([
      { client: ANN, wallet: OWNER, transaction: '0x00' },
      { client: BOB, wallet: SHOP, transaction: '0x01' },
    ])

    await db.transfer.deleteMany()
    await matchFeedback(db, (await sweep(world)).run)
    expect(await feedbackOf(world)).toMatchObject({ tags })
  })

  it("is shown for the service's own identity, as text, and never for a stranger's claim", async () => {
    const world = await ratedWorld()
    await rate(ANN, 0, 80n, '<b>bold</b>')
    await rate(ANN, 1, 0n, 'swindle')
    await sweep(world)
    const identities = await listIdentities(world.db, 'a.test')
    expect(identities).toMatchObject([
      { agentId: '0', feedback: { entries: 1 } },
      { agentId: '1', feedback: null },
    ])
    expect(identities.map((one) => identitySchema.parse(one))).toEqual(identities)
    expect(provenanceOf(identitySchema)).toMatchObject({
      owner: 'onchain',
      'feedback.tags[].paid.mean': 'derived',
    })

    const page = renderToStaticMarkup(createElement(Identities, { identities }))
    expect(page).toContain('&lt;b&gt;bold')
    expect(page).not.toContain('swindle')
  })
})
