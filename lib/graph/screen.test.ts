import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { findingsOf, isConcentrated } from './funnel'
import { screen } from './screen'

/** Steps an hour apart, as in 'A pays P 30' or 'P sends W 30'. 'wait 8' lets days pass. */
function screenSteps(steps: string[], { named = [], owns = {}, firstPaidAt = [], since = 0 } = {}) {
  let at = 0
  const flows = steps.flatMap((step, index) => {
    const [from, verb, to, amount, count = 1] = step.split(' ')
    at += from === 'wait' ? verb * DAY_MS : HOUR_MS
    const evidence = verb === 'pays' ? 'eip3009' : 'plain'
    const flow = {
      sender: from,
      payer: from,
      recipient: to,
      evidence,
      count: Number(count),
      at,
      transactions: [`t${index}`],
    }
    return from === 'wait' ? [] : [{ ...flow, amount: BigInt(amount) }]
  })
  const paid = flows.filter(({ evidence }) => evidence !== 'plain').map(({ recipient }) => recipient)
  const screening = screen({
    flows,
    since,
    sellers: new Map(
      paid.map((wallet) => [wallet, { operator: wallet, owns: (other) => owns[wallet] === other }]),
    ),
    conduits: new Map(named.map((address) => [address, { kind: 'exchange', name: address }])),
    firstPaidAt: new Map(firstPaidAt),
  })
  const findings = (wallet) => findingsOf(screening.inflows.get(wallet) ?? [])
  const excluded = (wallet) =>
    Object.fromEntries(
      Object.entries(findings(wallet).excluded).map(([rule, { volume }]) => [rule, Number(volume)]),
    )
  return { ...screening, findings, excluded }
}

const times = (count, stepsOf) => Array.from({ length: count }, (_, index) => stepsOf(index)).flat()

describe('loops', () => {
  it('flags money that comes round through several wallets, and calls one large payer only concentration', () => {
    const ring = [
      'F pays P 90',
      ...times(3, (n) => [`P sends W${n} 30`]),
      ...times(3, (n) => [`W${n} sends F 30`]),
    ]
    const { excluded, findings } = screenSteps([...ring, 'A pays Q 995', 'B pays Q 5'])
    expect([excluded('P'), excluded('Q')]).toEqual([{ loop: 90 }, {}])
    expect(findings('Q').funnel.independent).toMatchObject({ volume: '1000', topPayerShare: 0.995 })
    expect(isConcentrated(findings('Q').funnel)).toBe(true)
  })

  it('finds a ring of 20,000 hops', () => {
    const steps = ['P sends H0 9', ...times(20_000, (n) => [`H${n} sends H${n + 1} 9`]), 'H20000 pays P 9']
    expect(screenSteps(steps).excluded('P')).toEqual({ loop: 9 })
  })

  it('excludes no more than the narrowest hop carried, and nothing through an exchange', () => {
    const steps = ['P sends X 100', 'X sends Y 70', 'Y sends A 100', 'A pays P 100']
    expect(screenSteps(steps).excluded('P')).toEqual({ loop: 70 })
    expect(screenSteps(steps, { named: ['X'] }).excluded('P')).toEqual({})
  })

  it('is not fooled by a hop that scatters dust to look like an exchange', () => {
    const cover = times(150, (n) => [`B${n} pays Q${n % 9} 1000`, `X sends B${n} 1`, `D${n} sends X 1`])
    expect(screenSteps([...cover, 'P sends X 500', 'X sends A 500', 'A pays P 500']).excluded('P')).toEqual({
      loop: 500,
    })
  })

  it('takes a transfer of nothing for no link, since anyone can forge one', () => {
    expect(screenSteps(['P sends A 0', 'A pays P 10']).excluded('P')).toEqual({})
  })
})

describe('what a seller sends to its own payer', () => {
  it.each([
    ['a refund', ['A pays P 10', 'A pays P 10', 'P sends A 10'], { refunded: 10 }],
    ['a partial refund', ['A pays P 10', 'P sends A 4'], { refunded: 4 }],
    ['one refund of several payments', ['A pays P 10 5', 'P sends A 50'], { refunded: 50 }],
    ['a few refunds among many payments', ['A pays P 10 50', 'P sends A 10 4'], { refunded: 40 }],
    [
      'a loop, when it happens again and again',
      times(3, () => ['A pays P 10', 'P sends A 10']),
      { loop: 30 },
    ],
    ['funding, when it comes first', ['P sends A 25', 'A pays P 10 5'], { seller_funded: 25 }],
    ['funding, when it is more than was paid', ['A pays P 10', 'P sends A 500'], { seller_funded: 10 }],
    [
      'funding, when it comes too late for a refund',
      ['A pays P 10', 'wait 8', 'P sends A 10'],
      { seller_funded: 10 },
    ],
  ])('is %s', (_, steps, expected) => {
    expect(screenSteps(steps).excluded('P')).toEqual(expected)
  })

  it('is spent, and excludes nothing more, once it is older than the history', () => {
    expect(
      screenSteps(['P sends A 70', 'wait 40', 'A pays P 10'], { since: 10 * DAY_MS }).excluded('P'),
    ).toEqual({})
  })

  it('does not close a loop through another seller once it has been a refund', () => {
    const steps = ['A pays Q 10', 'Q sends A 10', 'P pays Q 10', 'A pays P 10']
    expect(screenSteps(steps).excluded('P')).toEqual({})
  })
})

describe('self-payment', () => {
  it("covers the wallet itself and its operator's others", () => {
    const { excluded } = screenSteps(['P pays P 10', 'P2 pays P 5', 'A pays P 1'], { owns: { P: 'P2' } })
    expect(excluded('P')).toEqual({ self_payment: 15 })
  })
})

describe('one funder', () => {
  const swarm = (size, funding = 10) => times(size, (n) => [`F sends W${n} ${funding}`, `W${n} pays P 10`])

  it('needs five wallets, and excludes no more than it funded', () => {
    expect(screenSteps(swarm(4)).excluded('P')).toEqual({})
    expect(screenSteps(swarm(5)).excluded('P')).toEqual({ common_funder: 50 })
    expect(screenSteps(swarm(5, 6)).excluded('P')).toEqual({ common_funder: 30 })
  })

  it('is found when the money is handed down a line of wallets', () => {
    const line = times(8, (n) => [`W${n} sends W${n + 1} ${100 - 10 * n}`, `W${n + 1} pays P 10`])
    expect(screenSteps(line).excluded('P')).toEqual({ common_funder: 80 })
  })

  it('is not a stranger who gives the whole price to buyers that were paying already', () => {
    const firstPaidAt = times(9, (n) => [[`W${n}`, -1]])
    expect(screenSteps(swarm(9), { firstPaidAt }).excluded('P')).toEqual({})
  })

  it('is not a platform whose users buy different things with a little of what they were given', () => {
    const steps = times(15, (n) => [`F sends W${n} 500`, `W${n} pays P${n % 3} 10`])
    expect(screenSteps(steps).excluded('P0')).toEqual({})
  })

  it('is found when it runs several shops, and gives each wallet what that will spend', () => {
    const { excluded } = screenSteps(times(90, (n) => [`F sends W${n} 12`, `W${n} pays P${n % 3} 10`]))
    expect(['P0', 'P1', 'P2'].map(excluded)).toEqual(Array(3).fill({ common_funder: 300 }))
  })

  it('does not pass for an exchange when its shops send the money back to it', () => {
    const spread = times(30, (n) => [
      `F sends W${n} 20`,
      `W${n} pays P${n % 6} 10`,
      `W${n} pays P${(n + 1) % 6} 10`,
    ])
    expect(screenSteps([...spread, ...times(6, (n) => [`P${n} sends F 100`])]).excluded('P0')).toEqual({
      loop: 100,
    })
  })

  it("is not made of an exchange's customers by one of them paying a huge amount", () => {
    const buyers = times(30, (n) => [
      `X sends B${n} 5000`,
      `B${n} pays Q${n % 7} 20`,
      ...(n < 16 ? [`B${n} pays P 10`] : []),
    ])
    expect(screenSteps([...buyers, 'X sends rival 100000', 'rival pays P 100000']).excluded('P')).toEqual({})
  })
})

describe('standing', () => {
  it('grows with spend, sellers and days', () => {
    const regular = times(4, (n) => [`A pays P${n % 3} 70000`, 'wait 1'])
    const { standingOf } = screenSteps([...regular, 'B pays P0 250000', 'C pays P0 25000'])
    expect(['A', 'B', 'C', 'nobody'].map((payer) => standingOf(payer, 'P0'))).toEqual([1, 0.1, 0.01, 0])
  })

  it("is not bought with the seller's own money, nor taken away by another seller's refund", () => {
    const { standingOf } = screenSteps([
      'P sends A 249999',
      'A pays P 250000',
      'B pays P 1',
      'B pays Q 249999',
      'Q sends B 249999',
    ])
    expect(standingOf('A', 'P')).toBeLessThan(0.00001)
    expect(standingOf('B', 'P')).toBe(0.4)
  })
})

it('accounts for every unit of every payment exactly once', () => {
  const party = fc.constantFrom(...'ABCDEFGH')
  const step = fc.tuple(
    party,
    fc.constantFrom('pays', 'sends'),
    party,
    fc.nat(50),
    fc.integer({ min: 1, max: 3 }),
  )
  const property = fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
    const { inflows, findings, excluded } = screenSteps(steps.map((words) => words.join(' ')))
    for (const wallet of inflows.keys()) {
      const { payments, independent } = findings(wallet).funnel
      const parts = [Number(independent.volume), ...Object.values(excluded(wallet))]
      expect(Math.min(...parts)).toBeGreaterThanOrEqual(0)
      expect(parts.reduce((all, part) => all + part)).toBe(Number(payments.volume))
    }
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})

describe('funding clusters', () => {
  it('go by whoever set a wallet up, at any remove, but never by a conduit', () => {
    const steps = ['X sends R 90', 'R sends M 90', 'M sends A 40', 'M sends B 40', 'A pays P 9', 'B pays Q 9']
    expect(['A', 'B', 'Z'].map(screenSteps(steps).clusterOf)).toEqual(['X', 'X', 'Z'])
    expect(['A', 'B'].map(screenSteps(steps, { named: ['X'] }).clusterOf)).toEqual(['R', 'R'])
  })

  it('are not split by funding each wallet from two addresses', () => {
    const wallets = times(4, (n) => [`L sends W${n} 5`, `R sends W${n} 5`, `W${n} pays P 9`])
    const { clusterOf } = screenSteps(['X sends L 20', 'X sends R 20', ...wallets])
    expect(times(4, (n) => clusterOf(`W${n}`))).toEqual(['X', 'X', 'X', 'X'])
  })

  it('are split by an address that takes deposits, and not by one that only funds many buyers', () => {
    const buyers = times(30, (n) => [`X sends W${n} 9`, `W${n} pays P${n} 9`])
    const funder = screenSteps(buyers)
    expect([funder.conduits.has('X'), funder.clusterOf('W0')]).toEqual([true, 'X'])
    const deposits = times(100, (n) => `D${n} sends X 1000000`)
    expect(screenSteps([...deposits, ...buyers]).clusterOf('W0')).toBe('W0')
  })

  it('have one name where wallets set each other up, whichever is asked first', () => {
    const flow = (sender, recipient) => ({
      sender,
      recipient,
      payer: sender,
      evidence: 'plain',
      amount: 9n,
      count: 1,
      at: 1,
      transactions: [],
    })
    const flows = [flow('C', 'B'), flow('B', 'D'), flow('D', 'C'), flow('D', 'A')]
    for (const order of ['ABCD', 'DCBA']) {
      const { clusterOf } = screen({
        flows,
        since: 0,
        sellers: new Map(),
        conduits: new Map(),
        firstPaidAt: new Map(),
      })
      expect([...order].map(clusterOf)).toEqual(['B', 'B', 'B', 'B'])
    }
  })

  it('are merged neither by dust beforehand nor by any sum afterwards', () => {
    const paying = ['A pays P 100', 'B pays P 100']
    for (const steps of [
      ['R sends A 1', 'R sends B 1', ...paying],
      [...paying, 'R sends A 9999', 'R sends B 9999'],
    ])
      expect(['A', 'B'].map(screenSteps(steps).clusterOf)).toEqual(['A', 'B'])
  })
})
