import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { coverageOf } from '@/lib/graph/coverage'
import { solanaAddress } from '@/sandbox/keys'
import { exactPayment, plainTransfer } from '@/sandbox/solana/drafts'
import { Ledger } from '@/sandbox/solana/ledger'
import { blockTimeOf, isSkipped } from '@/sandbox/solana/slots'
import { refusingPort } from '@/test/loopback'
import { scanning, serveSolana, watch } from '@/test/solana-node'

const [A, P, Q, F] = ['a', 'p', 'q', 'f'].map(solanaAddress)
const LATER = new Date('2030-01-01')
const timeOf = (slot) => blockTimeOf(slot) * 1000
const SINCE = timeOf(1000)
const amountsOf = ({ transfers }) => transfers.map(({ amount }) => Number(amount))
const coverage = ({ spans, since }, { tip }) => coverageOf(spans, { since, until: tip.at })

async function world(finalized = 9000) {
  const ledger = new Ledger()
  const node = await serveSolana({ ledger, finalized })
  const pay = (slot, amount, { to = P, version = 0, ...rest } = {}) =>
    ledger.add(slot, { ...exactPayment({ from: A, to, amount: BigInt(amount) }, F, version), ...rest })
      .signature
  return { ledger, node, pay, ...scanning([node.origin]) }
}

function withholding(signatures, instead = () => ({ result: null })) {
  return (method, [signature], reply) =>
    method === 'getTransaction' && signatures.includes(signature) ? instead(reply) : undefined
}

describe('the tip', () => {
  it('is the finalized slot when that is early enough', async () => {
    const { open } = await world()
    expect(await open().findTip(LATER)).toEqual({ position: 9000, hash: '', at: timeOf(9000) })
  })

  it.each([10, 5003, 5095, 5098, 5100, 8995])('is the last block by the time of slot %i', async (slot) => {
    const { open } = await world()
    const blocks = Array.from({ length: 9001 }, (_, one) => one).filter((one) => !isSkipped(one))
    const expected = blocks.findLast((one) => timeOf(one) <= timeOf(slot))
    expect(await open().findTip(new Date(timeOf(slot)))).toMatchObject({
      position: expected,
      at: timeOf(expected),
    })
  })

  it('is refused when the node keeps nothing so old', async () => {
    const { open, node } = await world()
    node.view.firstKept = 5000
    await expect(open().findTip(new Date(SINCE))).rejects.toThrow('no block as old as')
  })

  it('leaves what follows it to a later run', async () => {
    const { pay, run } = await world()
    pay(2000, 1)
    for (let index = 0; index < 110; index++) pay(6000, 2, { fails: index > 0 })
    const seller = watch(P, SINCE)
    const backdated = await run([seller], new Date(timeOf(5000)), { restarts: true })
    expect([amountsOf(backdated), coverage(seller, backdated)]).toEqual([[1], 1])
    expect(amountsOf(await run([seller], LATER))).toEqual([1, 2])
  })
})

describe('reading a wallet', () => {
  it('finds a transfer that names only its token account', async () => {
    const { ledger, pay, run } = await world()
    const transaction = pay(2000, 50_000)
    expect(ledger.historyOf(P)).toEqual([])
    expect((await run([watch(P, SINCE)], LATER)).transfers).toEqual([
      {
        transaction,
        index: 2,
        position: 2000,
        at: timeOf(2000),
        sender: A,
        recipient: P,
        amount: 50_000n,
        evidence: 'sponsored',
        payer: A,
        facilitator: null,
      },
    ])
  })

  it('adds a later transfer of the same second, and fetches each once', async () => {
    const { node, pay, run } = await world(2000)
    expect(timeOf(2000)).toBe(timeOf(2001))
    pay(2000, 1)
    pay(2001, 2)
    const seller = watch(P, SINCE)
    expect(amountsOf(await run([seller], LATER))).toEqual([1])
    node.view.finalized = 2001
    expect(amountsOf(await run([seller], LATER))).toEqual([1, 2])
    expect(node.count('getTransaction')).toBe(2)
  })

  it('reads versions legacy, 1 and 0, and never fetches a failed transaction', async () => {
    const { node, pay, run } = await world()
    for (const [index, version] of ['legacy', 1, 0].entries()) pay(2000 + index, index + 1, { version })
    pay(3000, 9, { fails: true })
    expect(amountsOf(await run([watch(P, SINCE)], LATER))).toEqual([1, 2, 3])
    expect(node.count('getTransaction')).toBe(3)
  })

  it('covers a wallet with no history, and nothing of an invalid address', async () => {
    const { run } = await world()
    const watches = [P, 'z'.repeat(44), '0x1234', ''].map((address) => watch(address, SINCE))
    const result = await run(watches, LATER)
    expect(watches.map((one) => coverage(one, result))).toEqual([1, 0, 0, 0])
    expect(result.problems).toEqual([])
  })

  it('pages through a slot that spans pages, on a node that caps them', async () => {
    const { node, pay, run } = await world()
    for (let amount = 1; amount <= 30; amount++) pay(2000, amount)
    node.tamper = (method, _, { result }) =>
      method === 'getSignaturesForAddress' ? { result: result.slice(0, 7) } : undefined
    const seller = watch(P, SINCE)
    const result = await run([seller], LATER, { restarts: true })
    expect([result.transfers.length, node.count('getTransaction'), coverage(seller, result)]).toEqual([
      30, 30, 1,
    ])
  })

  it('backfills to an earlier start without listing again what it has read', async () => {
    const { node, pay, run } = await world()
    pay(500, 1)
    pay(2000, 2)
    pay(4000, 3)
    for (let index = 0; index < 1300; index++) pay(5000, 9, { fails: true })
    const seller = watch(P, timeOf(3000))
    expect(amountsOf(await run([seller], LATER))).toEqual([3])
    const listings = node.count('getSignaturesForAddress')
    seller.since = SINCE
    const result = await run([seller], LATER)
    expect([amountsOf(result), coverage(seller, result)]).toEqual([[2, 3], 1])
    expect([node.count('getSignaturesForAddress') - listings, node.count('getTransaction')]).toEqual([2, 2])
  })

  it('dates a transfer that has no time by its block, or else by the next', async () => {
    const { node, pay, run } = await world()
    pay(2000, 1)
    pay(3002, 2)
    node.tamper = (method, [slot], { result }) => {
      if (method === 'getSignaturesForAddress')
        return { result: result.map((row) => ({ ...row, blockTime: null })) }
      return method === 'getBlockTime' && slot === 3002 ? { result: null } : undefined
    }
    const seller = watch(P, SINCE)
    const result = await run([seller], LATER)
    expect(result.transfers.map(({ at }) => at)).toEqual([timeOf(2000), timeOf(3003)])
    expect(coverage(seller, result)).toBe(1)
  })
})

describe('several watches', () => {
  it('share what they fetch, and each gets its own direction', async () => {
    const { ledger, node, pay, run } = await world()
    pay(2000, 1)
    ledger.add(3000, plainTransfer({ from: P, to: Q, amount: 2n }))
    expect(amountsOf(await run([watch(P, SINCE), watch(P, SINCE, 'out'), watch(Q, SINCE)], LATER))).toEqual([
      1, 2,
    ])
    expect(node.count('getTransaction')).toBe(2)
    expect(amountsOf(await scanning([node.origin]).run([watch(P, SINCE, 'out')], LATER))).toEqual([2])
  })

  it('are not held up by long histories, even if the caller stops after each batch', async () => {
    const { pay, run } = await world()
    const busy = ['w', 'x', 'y', 'z'].map(solanaAddress)
    for (let slot = 2000; slot < 2040; slot++) for (const to of busy) pay(slot, 1, { to })
    pay(3000, 7)
    const watches = [...busy, P].map((address) => watch(address, SINCE))
    const result = await run(watches, LATER, { restarts: true, maxBatches: 2 })
    expect(amountsOf(result)).toContain(7)
    expect(result.batches.every(({ transfers }) => transfers.length <= 64)).toBe(true)
    expect(coverage(watches[0], result)).toBeLessThan(1)
  })
})

describe('a gap', () => {
  it.each([
    ['is null', () => ({ result: null })],
    ['is malformed', () => ({ result: { slot: 'soon' } })],
    ['has no status', ({ result }) => ({ result: { ...result, meta: null } })],
    [
      'is of a newer version',
      () => ({ error: { code: -32015, message: 'Transaction version (2) is not supported' } }),
    ],
  ])('is left where a transaction %s, and is filled by a later run', async (_, instead) => {
    const { node, pay, run } = await world()
    const signatures = [1, 2, 3].map((amount) => pay(2000 * amount, amount))
    node.tamper = withholding([signatures[1]], instead)
    const seller = watch(P, SINCE)
    const first = await run([seller], LATER)
    expect([amountsOf(first), first.problems.length]).toEqual([[1, 3], 1])
    expect(coverage(seller, first)).toBeLessThan(1)

    node.tamper = null
    const second = await run([seller], LATER)
    expect([amountsOf(second), coverage(seller, second), second.problems]).toEqual([[1, 2, 3], 1, []])
    expect(node.count('getTransaction')).toBe(4)
  })

  it('shows exactly when a transfer is missing, however runs are cut short', async () => {
    const { node } = await world()
    const slots = fc.array(fc.integer({ min: 1003, max: 1020 }), { maxLength: 24, size: 'max' })
    const nights = fc.array(
      fc.record({ lost: fc.array(fc.nat(23), { maxLength: 4 }), maxBatches: fc.integer({ min: 1, max: 5 }) }),
      { maxLength: 3 },
    )
    const property = fc.asyncProperty(slots, nights, async (given, cuts) => {
      const ledger = new Ledger()
      const landed = given
        .toSorted((one, other) => one - other)
        .map((slot) => ledger.add(slot, exactPayment({ from: A, to: P, amount: 1n }, F)))
      const { run } = scanning([node.origin])
      const seller = watch(P, SINCE)
      for (const [night, { lost, maxBatches }] of [...cuts, { lost: [], maxBatches: Infinity }].entries()) {
        const position = 1020 - 4 * (cuts.length - night)
        Object.assign(node.view, { ledger, finalized: position })
        node.tamper = withholding(lost.map((index) => landed[index]?.signature))
        const tip = { position, hash: '', at: timeOf(position) }
        const result = await run([seller], tip, { restarts: night % 2 === 0, maxBatches })
        const stored = new Set(result.transfers.map(({ transaction }) => transaction))
        const missing = landed.filter(({ slot, signature }) => slot <= position && !stored.has(signature))
        expect(
          missing.filter(({ slot }) => seller.spans.some(({ from, to }) => slot >= from && slot <= to)),
        ).toEqual([])
        if (missing.length > 0) expect(coverage(seller, result)).toBeLessThan(1)
        if (night === cuts.length) expect(coverage(seller, result)).toBe(1)
      }
    })
    await fc.assert(property, { seed: 7, numRuns: 30 })
  })
})

describe('a node that cannot be believed', () => {
  const TIP = { position: 9000, hash: '', at: timeOf(9000) }

  it.each([
    ['lags', { finalized: 1500 }, 'has not finalized slot 9000'],
    [
      'serves another cluster',
      { genesisHash: 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG' },
      'another cluster',
    ],
  ])('gives no zero when it %s, and is passed over for the next', async (_, defect, problem) => {
    const { node, pay } = await world()
    pay(2000, 1)
    const bad = await serveSolana({ ledger: new Ledger(), finalized: 9000, ...defect })
    const seller = watch(P, SINCE)
    const alone = await scanning([bad.origin]).run([seller], TIP)
    expect([seller.spans, alone.problems]).toEqual([[], [expect.stringContaining(problem)]])
    expect(amountsOf(await scanning([bad.origin, node.origin]).run([seller], TIP))).toEqual([1])
  })

  it('gives no zero when a lagging node answers behind the same URL', async () => {
    const { node, run } = await world(1500)
    node.tamper = (method) => (method === 'getSlot' ? { result: 9000 } : undefined)
    const seller = watch(P, SINCE)
    expect((await run([seller], TIP)).problems).toEqual([expect.stringContaining('Minimum context slot')])
    expect(seller.spans).toEqual([])
  })

  it('covers only the history that it keeps', async () => {
    const { node, pay, run } = await world()
    pay(2000, 1)
    pay(6000, 2)
    node.view.firstKept = 5000
    const seller = watch(P, SINCE)
    const result = await run([seller], LATER)
    expect([amountsOf(result), coverage(seller, result)]).toEqual([[2], 0.5])
    expect(result.problems).toEqual([expect.stringContaining('enough history')])
    node.view.firstKept = 0
    expect(amountsOf(await run([seller], LATER))).toEqual([1, 2])
  })

  it('is not followed in circles when it ignores the place to page from', async () => {
    const { node, pay, run } = await world()
    const result = [
      { signature: pay(2000, 1), slot: 2000, err: null, memo: null, blockTime: blockTimeOf(2000) },
    ]
    node.tamper = (method) => (method === 'getSignaturesForAddress' ? { result } : undefined)
    expect((await run([watch(P, SINCE)], LATER)).problems).toEqual([expect.stringContaining('out of order')])
  })

  it('is given up on when it fails for wallet after wallet', async () => {
    const { run } = scanning([`http://127.0.0.1:${await refusingPort()}`])
    const watches = Array.from({ length: 40 }, (_, index) => watch(solanaAddress(`w${index}`), SINCE))
    await expect(run(watches, TIP)).rejects.toThrow('127.0.0.1')
    expect(watches.flatMap(({ spans }) => spans)).toEqual([])
  })
})
