import { beforeAll, describe, expect, it } from 'vitest'
import { addressOf } from '@/test/base-node'
import { hoursBefore, Market } from '@/test/database-market'
import { Site } from '@/test/database-site'
import { bazaarItem } from '@/test/database-world'
import { walletsOf } from '../accounts/wallet-ties'
import { CASE_LIMITS } from '../policy/case-moves'
import { loadCorrections } from './corrections'
import { inquire, listChoices } from './disputes'
import { requireExhibit } from './exhibits'
import { loadReviewers, nameReviewer, removeReviewer } from './reviewers'

const [SHOP, FLAKY, TWIN, BORROWER] = ['shop.test', 'flaky.test', 'twin.test', 'borrower.test']
const MALL = 'mall.test'
const STALLS = Array.from({ length: 51 }, (_, index) => `stall-${index}`)
const PRICE = 10_000
let [market, site, first, second] = []
const paid: Record<string, string> = {}

const post = (as, path: string, body: object) => site.call(`POST /api/v1/cases${path}`, { as, body })
const read = async (path: string) => (await site.call(`GET /api/v1/${path}`)).data
const dispute = (as, subject: string, target: string, more = {}) =>
  post(as, '', { subject, target, statement: 'It is wrong.', ...more })
const complain = (as, transaction: string, subject = SHOP) =>
  post(as, '', { subject, transaction, statement: 'It sent nothing.' })
const rule = (as, id: number, outcome: string, stage = 'first') =>
  post(as, `/${id}/rulings`, { outcome, stage, reasons: 'I looked.' })
const appeal = (as, id: number) => post(as, `/${id}/appeals`, { statement: 'Look again.' })
const types = ({ events }) => events.map(({ type }) => type)
const exclusion = (payer: string, wallet = 'till') =>
  `exclusion:base:${addressOf(wallet)}:${addressOf(payer)}:seller_funded`

async function choices(user, subject: string, kind) {
  const inquiry = await inquire(site.bureau, { id: user.id }, subject)
  return (await listChoices(inquiry, kind, { offset: 0, limit: 50 })).choices.map(({ target }) => target)
}

async function record(subject: string, transport: string) {
  const at = site.bureau.now().toISOString()
  const detail = { source: 'nightly', interaction_id: transport, started_at: at, ended_at: at, transport }
  const [{ seq }] = await site.bureau.write({ action: 'fact', subject, capability: null, detail })
  return seq
}

/** Moves the clock on, and signs everyone in again. */
async function wait(days: number, ...users) {
  site.bureau.wait({ days })
  for (const user of [first, second, ...users]) Object.assign(user, await site.again(user))
}

beforeAll(async () => {
  market = await Market.create({ ASSAY_TIMEOUT_MS: '2000' })
  const { world, node } = market
  market.sell(`http://${SHOP}/quote`, 'till', PRICE)
  market.sell(`http://api.${SHOP}/quote`, 'till', PRICE)
  market.sell(`http://${FLAKY}/quote`, 'flaky till', PRICE)
  world.items.push(...['a', 'b'].map((path) => bazaarItem(`http://${TWIN}/${path}`)))
  for (let route = 0; route <= CASE_LIMITS.waiting; route++)
    world.items.push(bazaarItem(`http://many.test/${route}`))
  for (const host of [TWIN, 'many.test']) world.sites[host] = () => undefined
  await market.run(57)
  market.sell(`http://${BORROWER}/quote`, 'till', PRICE)
  const alive = world.sites[FLAKY]
  world.sites[FLAKY] = () => undefined
  for (const friend of ['friend', 'cousin']) node.transfer(hoursBefore(58, 9), 'till', friend, 1_000_000)
  for (const payer of ['friend', 'cousin', 'buyer', 'other'])
    paid[payer] = node.pay(hoursBefore(58, 5), payer, 'till', PRICE)
  await market.run(58)
  for (const stall of STALLS) market.sell(`http://${MALL}/${stall}`, stall, PRICE)
  await market.run(59)
  world.sites[FLAKY] = alive
  site = await Site.open({}, world)
  first = await site.reviewer('First reviewer')
  second = await site.reviewer('Second reviewer')
}, 120_000)

describe('a complaint', () => {
  it("is refused without a buyer's payment, and to the service's own owners", async () => {
    expect(await complain(await site.user(addressOf('stranger')), paid.buyer)).toMatchObject({
      code: 'not_payer',
    })
    expect(await complain(await site.owner(`api.${SHOP}`), paid.buyer)).toMatchObject({ code: 'own_service' })
    expect(await site.db.case.count()).toBe(0)
  })

  it('is appealed by the owner once upheld, and reversed in the log when it is overturned', async () => {
    const [buyer, owner] = [await site.user(addressOf('buyer')), await site.owner(SHOP)]
    const { data: opened } = await complain(buyer, `https://basescan.org/tx/${paid.buyer}`)
    expect(opened).toMatchObject({ kind: 'complaint', isPayerIndependent: true })
    expect(opened.events[1].text).toContain('confirmed')
    expect(await complain(buyer, paid.buyer, `api.${SHOP}`)).toMatchObject({ code: 'payment_used' })

    await rule(first, opened.id, 'upheld')
    expect(await loadCorrections(site.db, 'payment')).toHaveLength(1)
    expect(await appeal(buyer, opened.id)).toMatchObject({ status: 403, code: 'not_the_loser' })
    const holder = await site.owner(SHOP, addressOf('platform till'))
    expect(await appeal(holder, opened.id)).toMatchObject({ status: 403, code: 'needs_control' })
    await appeal(owner, opened.id)
    const { data: ended } = await rule(second, opened.id, 'rejected', 'appeal')
    expect(ended).toMatchObject({
      state: 'rejected',
      appealBy: null,
      corrections: [{ isReversal: true }, { isReversed: true }],
    })
    expect(await loadCorrections(site.db, 'payment')).toEqual([])
    expect(await appeal(buyer, opened.id)).toMatchObject({ code: 'already_appealed' })
  })

  it('says when its payer is tied to the seller, and loses words that are hidden', async () => {
    const { data } = await complain(await site.user(addressOf('cousin')), paid.cousin)
    expect(data.isPayerIndependent).toBe(false)
    await site.call('POST /api/v1/notices', {
      as: first,
      body: { item: `event:${data.events[0].id}`, reason: 'Abuse' },
    })
    const hidden = await read(`cases/${data.id}`)
    expect(hidden.events[0]).toMatchObject({ text: null, notice: { reason: 'Abuse' } })
    expect(JSON.stringify(hidden)).not.toMatch(/sent nothing|acct_/)
  })
})

describe('a reviewer who is a buyer', () => {
  it("cannot hide the other side's words, or keep a complaint open by refiling it", async () => {
    const [buyer, critic, owner] = [
      await site.user(addressOf('other')),
      await site.reviewer('Critic'),
      await site.owner(SHOP),
    ]
    await nameReviewer(site.db, { who: buyer.id, name: 'Buyer' }, site.bureau.now())
    const { id } = (await complain(buyer, paid.other)).data
    const { events } = (await post(owner, `/${id}/comments`, { text: 'We sent it.' })).data
    await site.db.review.create({
      data: { serviceId: SHOP, network: 'base', payer: 'critic', accountId: critic.id },
    })
    const answer = { subject: SHOP, target: `case:${id}`, text: 'We did.' }
    const reply = (await site.call('POST /api/v1/replies', { as: owner, body: answer })).data
    for (const as of [buyer, critic]) {
      for (const item of [`event:${events.at(-1).id}`, `reply:${reply.id}`])
        expect(
          await site.call('POST /api/v1/notices', { as, body: { item, reason: 'Abuse' } }),
        ).toMatchObject({ code: 'not_impartial' })
      await removeReviewer(site.db, as.id, site.bureau.now())
    }

    await post(buyer, `/${id}/withdrawal`, {})
    await post(buyer, `/${(await complain(buyer, paid.other)).data.id}/withdrawal`, {})
    expect(await complain(buyer, paid.other)).toMatchObject({ status: 409, code: 'already_withdrawn' })
  })
})

describe('a dispute', () => {
  it("is refused for what is not the subject's, not published or not against it", async () => {
    const [owner, flaky, borrower] = [
      await site.owner(SHOP),
      await site.owner(FLAKY),
      await site.owner(BORROWER),
    ]
    const [failed] = await choices(flaky, FLAKY, 'probe')
    const before = await site.db.case.count()
    const refused = [
      [await dispute(null, FLAKY, failed), 'not_signed_in'],
      [await dispute(owner, FLAKY, failed), 'not_owner'],
      [await dispute(owner, SHOP, failed), 'not_found'],
      [await dispute(flaky, FLAKY, failed.replace(/\d+$/, '9')), 'not_found'],
      [await dispute(flaky, FLAKY, failed.replace(/\d+$/, '1')), 'not_disputable'],
      [await dispute(flaky, FLAKY, 'rating'), 'not_disputable'],
      [await dispute(flaky, FLAKY, 'category'), 'invalid_input'],
      [await dispute(flaky, FLAKY, 'category', { category: null }), 'same_category'],
      [await dispute(owner, SHOP, (await choices(flaky, FLAKY, 'listing'))[0]), 'not_found'],
      [
        await dispute(owner, SHOP, (await choices(flaky, FLAKY, 'ledger'))[0], { reason: 'duplicate' }),
        'not_found',
      ],
      [await dispute(borrower, BORROWER, exclusion('friend')), 'not_found'],
      [
        await dispute(await site.owner(SHOP, addressOf('old till')), SHOP, exclusion('friend')),
        'needs_control',
      ],
    ]
    expect(refused.map(([{ code }]) => code)).toEqual(refused.map(([, code]) => code))
    expect(await site.db.case.count()).toBe(before)
  })

  it("of a probe gives one case, one ruling and one correction, and voids that night's fact", async () => {
    const owner = await site.owner(FLAKY)
    const [target] = await choices(owner, FLAKY, 'probe')
    const probes = await site.db.probe.count()
    const opened = await Promise.all([1, 2].map(() => dispute(owner, `https://${FLAKY}/quote`, target)))
    const { id } = opened.find(({ status }) => status === 201).data
    expect(opened.find(({ status }) => status === 409)).toMatchObject({ code: 'already_open', case: id })
    expect(await site.db.probe.count()).toBe(probes)

    const rulings = await Promise.all([first, second, first].map((as) => rule(as, id, 'upheld')))
    expect(rulings.map(({ status }) => status).sort()).toEqual([201, 409, 409])
    const file = await read(`cases/${id}`)
    expect(types(file)).toEqual(['opened', 'remeasured', 'ruled', 'corrected'])
    expect(file.corrections).toMatchObject([{ target, shownSince: null }])
    expect(await site.db.ledgerEntry.count({ where: { subject: FLAKY, action: 'corrected' } })).toBe(1)
    expect(await dispute(owner, FLAKY, target)).toMatchObject({ code: 'already_corrected' })
    expect(await appeal(owner, id)).toMatchObject({ code: 'not_appealable' })
  })

  it("leaves a night's fact while another probe accounts for it", async () => {
    const owner = await site.owner(TWIN)
    const voided = []
    for (const target of (await choices(owner, TWIN, 'probe')).slice(0, 2)) {
      await rule(first, (await dispute(owner, TWIN, target)).data.id, 'upheld')
      voided.push(await site.db.ledgerEntry.count({ where: { subject: TWIN, action: 'corrected' } }))
    }
    expect(voided).toEqual([0, 1])
  })

  it('of an exclusion reads the chain again, and survives an outage and the dropping of its transfers', async () => {
    const holder = await site.owner(SHOP, addressOf('till'))
    expect((await choices(holder, SHOP, 'exclusion')).sort()).toEqual([
      exclusion('cousin'),
      exclusion('friend'),
    ])
    market.node.intercept = () => ({ status: 500 })
    const { data } = await dispute(holder, SHOP, exclusion('friend'))
    market.node.intercept = () => undefined
    expect(data.events[1].text).toContain('could not be measured')

    const transfers = await site.db.transfer.findMany()
    await site.db.transfer.deleteMany()
    await rule(first, data.id, 'rejected')
    const { data: appealed } = await appeal(holder, data.id)
    expect(appealed.events.at(-1).text).toContain('2 of 2 cited transactions')
    expect(await rule(second, data.id, 'upheld')).toMatchObject({ status: 409, code: 'wrong_stage' })
    expect(await rule(first, data.id, 'upheld', 'appeal')).toMatchObject({
      status: 403,
      code: 'same_reviewer',
    })
    expect(await post(holder, `/${data.id}/withdrawal`, {})).toMatchObject({ code: 'already_ruled' })
    expect((await rule(second, data.id, 'upheld', 'appeal')).data.corrections).toHaveLength(1)
    await site.db.transfer.createMany({ data: transfers })
  })

  it("of an exclusion is one case for all the wallet's services, whose owners cannot rule", async () => {
    const [owner, sibling, rival] = [
      await site.owner(SHOP),
      await site.owner(`api.${SHOP}`),
      await site.owner(BORROWER),
    ]
    const answers = await Promise.all([
      dispute(owner, SHOP, exclusion('cousin')),
      dispute(sibling, `api.${SHOP}`, exclusion('cousin')),
    ])
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409])
    const { id, subject } = answers.find(({ data }) => data).data
    await nameReviewer(site.db, { who: rival.id, name: 'Rival' }, site.bureau.now())
    expect(await rule(rival, id, 'upheld')).toMatchObject({ code: 'not_impartial' })
    await removeReviewer(site.db, rival.id, site.bureau.now())
    await post(subject === SHOP ? owner : sibling, `/${id}/withdrawal`, {})
  })

  it('keeps its case when measuring again never ends', async () => {
    const [owner, { config }] = [await site.owner(SHOP), site.bureau]
    market.node.intercept = () => new Promise(() => {})
    site.bureau.config = { ...config, timeoutMs: 50 }
    const { data } = await dispute(owner, SHOP, exclusion('cousin'))
    market.node.intercept = () => undefined
    site.bureau.config = config
    expect(data.events[1].facts).toEqual([['Cause', 'It took more than 0.2 s.']])
    await post(owner, `/${data.id}/withdrawal`, {})
  })

  it('of a private ledger entry is for the owner alone, and shows nothing of it', async () => {
    const detail = { reason: 'bad_signature', outcome: 'FAILURE', evaluator_anchor_hash: 'sha256:abc' }
    const [{ seq }] = await site.bureau.write({
      action: 'excluded',
      subject: FLAKY,
      capability: 'secret',
      detail,
    })
    const [owner, holder, target] = [
      await site.owner(FLAKY),
      await site.owner(FLAKY, addressOf('flaky till')),
      `ledger:${seq}`,
    ]
    expect(await choices(owner, FLAKY, 'ledger')).toContain(target)
    expect(await choices(holder, FLAKY, 'ledger')).not.toContain(target)
    expect(await dispute(holder, FLAKY, target, { reason: 'duplicate' })).toMatchObject({ status: 404 })
    await expect(requireExhibit(site.bureau, FLAKY, { kind: 'ledger', seq })).rejects.toMatchObject({
      status: 404,
    })

    const { data } = await rule(
      first,
      (await dispute(owner, FLAKY, target, { reason: 'duplicate' })).data.id,
      'upheld',
    )
    expect(data.events[1].text).toContain('hash matches, and it follows')
    expect(JSON.stringify(data)).not.toMatch(/secret|FAILURE|bad_signature|sha256:abc|ttestation/)
    const last = await site.db.ledgerEntry.findFirst({ orderBy: { seq: 'desc' } })
    expect(last.detail).toEqual({ entry: seq, reason: 'duplicate' })
    const body = { subject: FLAKY, target, text: 'It was counted twice.' }
    expect(await site.call('POST /api/v1/replies', { as: owner, body })).toMatchObject({ status: 201 })
  })

  it('shows in the next run, and can be brought again once the thing has changed', async () => {
    const owner = await site.owner(SHOP)
    await rule(first, (await dispute(owner, SHOP, 'category', { category: 'weather' })).data.id, 'upheld')
    expect(await dispute(owner, SHOP, 'category', { category: 'travel' })).toMatchObject({
      code: 'already_corrected',
    })
    await rule(first, (await dispute(owner, SHOP, exclusion('cousin'))).data.id, 'rejected')
    expect(await dispute(owner, SHOP, exclusion('cousin'))).toMatchObject({ code: 'already_ruled' })

    market.node.pay(hoursBefore(60, 5), 'cousin', 'till', PRICE)
    await market.run(60)
    expect(await site.world.service(SHOP)).toMatchObject({ category: 'weather' })
    expect((await read(`corrections?subject=${SHOP}`))[0].shownSince).toBe('2026-03-02T03:30:00.000Z')
    expect(await dispute(owner, SHOP, 'category', { category: 'none' })).toMatchObject({ status: 201 })
    expect(await dispute(owner, SHOP, exclusion('cousin'))).toMatchObject({
      code: 'already_ruled',
      detail: expect.stringContaining('can be appealed'),
    })
  })

  it('is capped for each account, until one is withdrawn', async () => {
    const owner = await site.owner('many.test')
    const targets = await choices(owner, 'many.test', 'listing')
    const answers = await Promise.all(targets.map((target) => dispute(owner, 'many.test', target)))
    const over = answers.findIndex(({ code }) => code === 'too_many_cases')
    expect(answers[over].status).toBe(409)
    const opened = answers.flatMap(({ data }) => data ?? [])
    expect(opened).toHaveLength(CASE_LIMITS.waiting)
    expect(await post(await site.owner('many.test'), `/${opened[0].id}/withdrawal`, {})).toMatchObject({
      code: 'not_opener',
    })
    expect((await post(owner, `/${opened[0].id}/withdrawal`, {})).data.state).toBe('withdrawn')
    expect(await dispute(owner, 'many.test', targets[over])).toMatchObject({ status: 201 })
  })

  it('takes a bounded number of comments, from parties only', async () => {
    const owner = await site.owner(TWIN)
    const { id } = (await dispute(owner, TWIN, 'category', { category: 'travel' })).data
    const say = (as, text: string) => post(as, `/${id}/comments`, { text })
    expect(await say(await site.owner(SHOP), 'Me too')).toMatchObject({ status: 403, code: 'not_a_party' })
    const twice = await Promise.all([say(first, '<b>Why?</b>'), say(first, '<b>Why?</b>')])
    expect(twice.map(({ status }) => status).sort()).toEqual([201, 409])
    for (let count = 0; count < CASE_LIMITS.comments; count++) await say(owner, `Point ${count}`)
    expect(await say(owner, 'And')).toMatchObject({ code: 'too_many_comments' })
    expect((await read(`cases/${id}`)).events).toHaveLength(3 + CASE_LIMITS.comments)
  })
})

describe('a wallet holder', () => {
  it('cannot strike a listing or void a success, nor set a category for good', async () => {
    const [holder, owner] = [await site.owner(FLAKY, addressOf('landlord')), await site.owner(FLAKY)]
    const success = `ledger:${await record(FLAKY, 'OK')}`
    for (const target of [success, ...(await choices(owner, FLAKY, 'listing'))]) {
      expect(await dispute(holder, FLAKY, target, { reason: 'duplicate' })).toMatchObject({
        code: 'needs_control',
      })
      expect(await choices(holder, FLAKY, target.split(':')[0])).not.toContain(target)
    }
    expect(await choices(holder, FLAKY, 'ledger')).not.toEqual([])

    await rule(first, (await dispute(holder, FLAKY, 'category', { category: 'travel' })).data.id, 'upheld')
    const undone = await dispute(owner, FLAKY, 'category', { category: 'none' })
    expect(await rule(first, undone.data.id, 'upheld')).toMatchObject({ status: 201 })
  })
})

describe('a reviewer', () => {
  it('is named by a wallet or an account, once', async () => {
    const name = (who: string, name: string) => nameReviewer(site.db, { who, name }, site.bureau.now())
    const smart = await site.user()
    const wallet = {
      network: 'eip155:8453',
      address: addressOf('smart'),
      accountId: smart.id,
      addedAt: new Date(),
    }
    await site.db.accountWallet.create({ data: wallet })
    await expect(name(wallet.address, 'Third')).rejects.toThrow('Give its network')
    await expect(name('nobody', 'Third')).rejects.toThrow('is neither')
    await expect(name(smart.id, 'First reviewer')).rejects.toThrow('Another reviewer')
    expect(await name(`base:${wallet.address}`, 'Third')).toEqual({ id: smart.id, name: 'Third' })
    const { id } = await name(addressOf('new'), 'Fourth')
    expect(await name(addressOf('new'), 'Fifth')).toEqual({ id, name: 'Fifth' })
    for (const who of [smart.id, addressOf('new')]) await removeReviewer(site.db, who, site.bureau.now())
    expect(await loadReviewers(site.db)).toHaveLength(2)
    expect(await site.call('GET /api/v1/queue', { as: smart })).toMatchObject({ status: 403 })
  })

  it('cannot rule where they have or had a stake, and the queue says so', async () => {
    const [{ id }] = await read(`cases?state=waiting&subject=${SHOP}`)
    const former = await site.owner(`api.${SHOP}`)
    await site.db.proof.updateMany({ where: { accountId: former.id }, data: { state: 'withdrawn' } })
    const unclaimed = await site.user()
    await site.db.accountWallet.updateMany({
      where: { address: addressOf('till') },
      data: { accountId: unclaimed.id },
    })
    await site.db.reviewer.updateMany({ data: { removedAt: new Date() } })
    for (const [as, why] of [
      [former, 'same owner'],
      [unclaimed, 'takes payment'],
    ]) {
      await nameReviewer(site.db, { who: as.id, name: why }, site.bureau.now())
      expect(await rule(as, id, 'upheld')).toMatchObject({ status: 403, code: 'not_impartial' })
      const { data } = await site.call('GET /api/v1/queue', { as })
      expect(data.find((one) => one.id === id)).toMatchObject({
        bar: expect.stringContaining(why),
        hasReviewer: false,
      })
    }
    await site.db.reviewer.updateMany({
      where: { accountId: { in: [first.id, second.id] } },
      data: { removedAt: null },
    })
  })

  it("cannot rule with the last of a service's many wallets, though held on another chain", async () => {
    const { id } = (await dispute(await site.owner(MALL), MALL, 'category', { category: 'travel' })).data
    const listed = (await walletsOf(site.db, MALL, site.bureau.now())).map(({ address }) => address)
    const wallet = {
      network: 'eip155:1',
      address: STALLS.map(addressOf).find((one) => !listed.includes(one)),
    }
    await site.db.accountWallet.create({ data: { ...wallet, accountId: second.id, addedAt: new Date() } })
    const { data } = await site.call('GET /api/v1/queue', { as: second })
    expect(data.find((one) => one.id === id).bar).toContain('takes payment')
    expect(await rule(second, id, 'upheld')).toMatchObject({ status: 403, code: 'not_impartial' })
    await rule(first, id, 'rejected')
  })
})

describe('as time passes', () => {
  it('a wallet holder cannot shut the owner out', async () => {
    const [holder, owner] = [await site.owner(BORROWER, addressOf('platform')), await site.owner(BORROWER)]
    const lose = async (target: string) => {
      const { id } = (await dispute(holder, BORROWER, target, { category: 'travel', reason: 'duplicate' }))
        .data
      await rule(first, id, 'rejected')
      return id
    }
    const [noticed, missed] = [
      await lose(`ledger:${await record(BORROWER, 'TIMEOUT')}`),
      await lose('category'),
    ]
    expect(await appeal(owner, noticed)).toMatchObject({ status: 201 })

    await wait(15, holder, owner)
    expect(await appeal(owner, missed)).toMatchObject({ code: 'too_late' })
    expect(await dispute(holder, BORROWER, 'category', { category: 'travel' })).toMatchObject({
      code: 'already_ruled',
    })
    expect(await dispute(owner, BORROWER, 'category', { category: 'travel' })).toMatchObject({ status: 201 })
  })

  it('a case falls overdue, tops the queue, and still waits for its ruling', async () => {
    const { data: queue } = await site.call('GET /api/v1/queue', { as: first })
    expect(queue.map(({ isOverdue }) => isOverdue)).toEqual([...queue.slice(1).map(() => true), false])
    expect(await read('cases?state=overdue')).toHaveLength(queue.length - 1)
    expect((await rule(first, queue[0].id, 'rejected')).data).toMatchObject({
      state: 'rejected',
      isOverdue: false,
    })
  })
})

it('a later payment reopens none that a rejected case covered', async () => {
  const { data } = await dispute(await site.owner(SHOP), SHOP, exclusion('cousin'))
  await rule(first, data.id, 'upheld')
  await market.run(61)
  const payers = await market.payersOf('till')
  expect(payers.find(({ payer }) => payer === addressOf('cousin'))).toMatchObject({
    count: 2,
    independentCount: 1,
  })
})
