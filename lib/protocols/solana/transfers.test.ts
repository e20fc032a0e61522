import { Connection } from '@solana/web3.js'
import { describe, expect, it } from 'vitest'
import { solanaAddress } from '@/sandbox/keys'
import { accountOf, MINT, PROGRAMS } from '@/sandbox/solana/accounts'
import { channelOpening, channelPayout } from '@/sandbox/solana/channels'
import {
  exactPayment,
  plainTransfer,
  tokenInstruction,
  transferChecked,
  unparsed,
} from '@/sandbox/solana/drafts'
import { Ledger } from '@/sandbox/solana/ledger'
import { parsedTransaction } from '@/sandbox/solana/replies'
import { movementsIn } from './transfers'

const [A, P, Q, F, KNOWN, EXCHANGE, OTHER] = ['a', 'p', 'q', 'f', 'k', 'x', 'o'].map(solanaAddress)
const CONDUITS = new Map([
  [KNOWN, { kind: 'facilitator', name: 'Known' }],
  [EXCHANGE, { kind: 'exchange', name: 'Exchange' }],
])
const LEG = { from: A, to: P, amount: 10_000n }
const CHANNEL = { payer: A, operator: F, seller: P, salt: 1 }

async function read(draft, edit = () => {}) {
  const result = parsedTransaction(new Ledger().add(1, draft))
  edit(result)
  const fetch = async () => Response.json({ jsonrpc: '2.0', id: '1', result })
  const parsed = await new Connection('http://node.invalid', { fetch }).getParsedTransaction('')
  return movementsIn(parsed, CONDUITS, new Map([[accountOf(P), P]]))
}

function followedBy(draft, ...instructions) {
  return { ...draft, instructions: [...draft.instructions, ...instructions.map((one) => [one])] }
}

describe('evidence', () => {
  const lighthouse = unparsed('L2TExMFKdjpN9kozasaurPirfHy9P8sbXoAN1qA3S95', [1])

  it.each([
    ['facilitator', 'a known fee payer', exactPayment(LEG, KNOWN)],
    ['facilitator', 'a known fee payer in any shape', { ...plainTransfer(LEG), feePayer: KNOWN }],
    ['sponsored', 'an unlisted fee payer', exactPayment(LEG, F)],
    ['sponsored', 'version 1, which has no budget instructions', exactPayment(LEG, F, 1)],
    ['sponsored', "a wallet's two guards", followedBy(exactPayment(LEG, F), lighthouse, lighthouse)],
    ['plain', 'a buyer that pays its own fee', exactPayment(LEG, A)],
    ['plain', 'a further program', followedBy(exactPayment(LEG, F), unparsed(OTHER, [1]))],
    ['plain', 'no budget instructions', { ...exactPayment(LEG, F, 1), version: 0 }],
    ['plain', 'a fee paid by an exchange', { ...plainTransfer(LEG), feePayer: EXCHANGE }],
  ])('is %s for %s, and the buyer is the sender', async (evidence, _, draft) => {
    const facilitator = evidence === 'facilitator' ? 'Known' : null
    expect(await read(draft)).toMatchObject([{ evidence, facilitator, payer: A, amount: 10_000n }])
  })

  it.each([KNOWN, EXCHANGE])('names no buyer when a conduit sends its own funds', async (from) => {
    expect(await read(exactPayment({ ...LEG, from }, KNOWN))).toMatchObject([{ sender: from, payer: null }])
  })
})

describe('legs', () => {
  it('keeps a self-payment and several legs apart, and leaves other mints out', async () => {
    const draft = plainTransfer({ ...LEG, to: A }, { ...LEG, mint: OTHER }, LEG, {
      ...LEG,
      amount: 2n ** 63n,
    })
    expect(await read(draft)).toMatchObject([
      { index: 0, sender: A, recipient: A },
      { index: 2, recipient: P, amount: 10_000n },
      { index: 3, recipient: P, amount: 2n ** 63n },
    ])
  })

  it('reads what a program invokes, through an account that lasts only for the transaction', async () => {
    const legs = [
      { ...LEG, to: Q },
      { ...LEG, from: Q },
    ]
    const opening = { type: 'initializeAccount3', info: { account: accountOf(Q), mint: MINT, owner: Q } }
    const inner = [opening, ...legs.map(transferChecked)].map(tokenInstruction)
    const draft = { feePayer: A, version: 0, legs, instructions: [[unparsed(OTHER, [1]), ...inner]] }
    const found = await read(draft, ({ meta }) => {
      meta.postTokenBalances = meta.postTokenBalances.filter(({ owner }) => owner !== Q)
    })
    expect(found).toMatchObject([
      { index: 0, sender: A, recipient: Q },
      { index: 1000, sender: Q, recipient: P },
    ])
  })

  it("takes the account's owner for the buyer, and not a delegate or a multisig", async () => {
    const found = await read(plainTransfer(LEG), ({ transaction }) => {
      Object.assign(transaction.message.instructions[0].parsed.info, {
        authority: undefined,
        multisigAuthority: Q,
      })
    })
    expect(found).toMatchObject([{ sender: A, payer: A }])
  })

  it('does not take for the sender someone who is given the account afterwards', async () => {
    const opening = { type: 'initializeAccount3', info: { account: accountOf(Q), mint: MINT, owner: A } }
    const draft = plainTransfer({ ...LEG, to: Q }, { ...LEG, from: Q })
    draft.instructions.unshift([tokenInstruction(opening)])
    expect((await read(draft)).map(({ sender }) => sender)).toEqual([A, A])
  })

  it('leaves out what an account moved while it held another mint', async () => {
    const opening = (mint) =>
      tokenInstruction({ type: 'initializeAccount3', info: { account: accountOf(Q), mint, owner: Q } })
    const info = { source: accountOf(Q), destination: accountOf(P, OTHER), authority: Q, amount: '5' }
    const other = tokenInstruction({ type: 'transfer', info })
    const draft = followedBy(plainTransfer(LEG), opening(MINT), opening(OTHER), other, opening(MINT))
    expect(await read(draft)).toMatchObject([{ sender: A, amount: 10_000n }])
  })

  it('does without the owners in the balances', async () => {
    const found = await read(plainTransfer(LEG), ({ meta }) => {
      for (const balance of [...meta.preTokenBalances, ...meta.postTokenBalances]) balance.owner = undefined
    })
    expect(found).toMatchObject([{ sender: A, recipient: P }])
  })

  it("does not believe another program's look-alike", async () => {
    const fake = { ...tokenInstruction(transferChecked(LEG)), programId: OTHER }
    expect(await read(followedBy(plainTransfer(LEG), fake))).toHaveLength(1)
  })

  it('takes minting and burning for no transfer', async () => {
    const change = (type, owner) => [
      tokenInstruction({ type, info: { account: accountOf(owner), amount: '10000' } }),
    ]
    expect(
      await read({ ...plainTransfer(LEG), instructions: [change('burn', A), change('mintTo', P)] }),
    ).toEqual([])
  })

  it('refuses a transaction whose balances changed for no reason that it can see', async () => {
    const draft = { ...plainTransfer(LEG), instructions: [[unparsed(PROGRAMS.token, [200])]] }
    await expect(read(draft)).rejects.toThrow('do not explain')
  })

  it('finds none in a failed transaction', async () => {
    expect(await read({ ...exactPayment(LEG, F), fails: true })).toEqual([])
  })
})

describe('a channel', () => {
  const PAYMENT = { index: 0, sender: A, recipient: P, amount: 30_000n, evidence: 'escrow', payer: A }

  it.each(['separate', 'batch', 'unparsed-batch'])(
    "pays in its payer's name, and its refund is ignored (%s)",
    async (form) => {
      expect(await read(channelPayout(CHANNEL, 30_000n, 70_000n, form))).toEqual([
        { ...PAYMENT, facilitator: null },
      ])
    },
  )

  it('pays a seller that is its payee, and names a known operator', async () => {
    expect(await read(channelPayout({ ...CHANNEL, operator: P }, 30_000n, 70_000n))).toMatchObject([PAYMENT])
    expect(await read(channelPayout({ ...CHANNEL, operator: KNOWN }, 30_000n, 0n))).toEqual([
      { ...PAYMENT, facilitator: 'Known' },
    ])
  })

  it("pays a seller whose account a stranger has put in the refund's place", async () => {
    const draft = channelPayout(CHANNEL, 30_000n, 0n)
    draft.instructions[0][0].accounts[4] = accountOf(P)
    expect(await read(draft)).toMatchObject([PAYMENT])
  })

  it('tells a self-payment from the refund', async () => {
    expect(await read(channelPayout({ ...CHANNEL, seller: A }, 30_000n, 70_000n))).toMatchObject([
      { ...PAYMENT, recipient: A },
    ])
  })

  it('moves nothing when it is filled or only refunded', async () => {
    expect(await read(channelOpening(CHANNEL, 100_000n))).toEqual([])
    expect(await read(channelPayout(CHANNEL, 0n, 100_000n))).toEqual([])
  })

  it('keeps the buyers of several channels apart', async () => {
    const payouts = [A, Q].map((payer) => channelPayout({ ...CHANNEL, payer }, 30_000n, 1n))
    const instructions = [[unparsed(OTHER, [1]), ...payouts.flatMap((one) => one.instructions.flat())]]
    const found = await read({ ...payouts[0], instructions, legs: payouts.flatMap(({ legs }) => legs) })
    expect(found.map(({ payer }) => payer)).toEqual([A, Q])
  })
})
