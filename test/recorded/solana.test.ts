import { formatUnits, parseUnits } from 'viem'
import { describe, expect, it } from 'vitest'
import { groupBy } from '@/lib/core/collections'
import { coverageOf } from '@/lib/graph/coverage'
import { exactPayment } from '@/sandbox/solana/drafts'
import { Ledger } from '@/sandbox/solana/ledger'
import { slotAt } from '@/sandbox/solana/slots'
import { scanning, serveSolana, watch } from '@/test/solana-node'
import { hasFixtures, readFixture } from './fixtures'

const recorded = (name) => JSON.parse(readFixture(`data/transfers/${name}`))

/** The rows name token accounts and not their owners, so each account's address stands for its owner. */
async function scanRebuilt(name) {
  const rows = recorded(name)
    .flat()
    .map((row) => ({ ...row, at: Date.parse(`${row.block_timestamp.replace(' ', 'T')}Z`) }))
    .sort((one, other) => one.at - other.at)
  const ledger = new Ledger()
  for (const row of rows) {
    const amount = parseUnits(row.amount_usdc, 6)
    const leg = { from: row.source_ata, to: row.destination_ata, amount, mint: row.token_mint }
    ledger.add(slotAt(row.at), exactPayment(leg, row.facilitator_signer), row.tx_signature)
  }
  const [since, until] = [rows[0].at - 60_000, rows.at(-1).at + 60_000]
  const node = await serveSolana({ ledger, finalized: slotAt(until + 60_000) })
  const conduits = new Map(
    Object.entries(recorded('facilitators.json').solana).flatMap(([name, addresses]) =>
      addresses.map((address) => [address, { kind: 'facilitator', name }]),
    ),
  )
  const watches = [...new Set(rows.map((row) => row.destination_ata))].map((owner) => watch(owner, since))
  const { transfers, tip } = await scanning([node.origin], conduits).run(watches, new Date(until))
  const coverages = watches.map(({ spans }) => coverageOf(spans, { since, until: tip.at }))
  return { transfers, coverages, conduits, signerOf: ({ transaction }) => ledger.find(transaction).feePayer }
}

const volumeOf = (transfers) => transfers.reduce((total, { amount }) => total + amount, 0n)

function figuresOf(transfers, signerOf) {
  const groupsBy = (keyOf) => [...groupBy(transfers, keyOf).values()]
  const topShare = (groups) =>
    (
      (100 * Math.max(...groups.map((group) => Number(volumeOf(group))))) /
      Number(volumeOf(transfers))
    ).toFixed(2)
  const payers = groupsBy(({ payer }) => payer)
  const recipients = groupsBy(({ recipient }) => recipient)
  return {
    sum: formatUnits(volumeOf(transfers), 6),
    payers: payers.length,
    recipients: recipients.length,
    topShares: [topShare(payers), topShare(recipients)],
    mostFromOnePayer: Math.max(...payers.map(({ length }) => length)),
    signatures: groupsBy(({ transaction }) => transaction).length,
    signers: groupsBy(signerOf).length,
  }
}

describe.runIf(hasFixtures)('the Solana settlements of March 2026', () => {
  it.each([
    ['2026-03-23.json', '1.679', 4, 3, ['95.29', '95.29'], 38, 73, 5],
    ['2026-03-26.json.gz', '28.265576', 47, 50, ['27.75', '28.04'], 27, 583, 3],
    ['2026-03-30.json.gz', '8.42', 40, 33, ['4.75', '24.35'], 13, 221, 2],
  ])(
    'gives the reference figures of %s',
    async (file, sum, payers, recipients, topShares, mostFromOnePayer, signatures, signers) => {
      const { transfers, coverages, conduits, signerOf } = await scanRebuilt(`solana-x402-${file}`)
      const expected = { sum, payers, recipients, topShares, mostFromOnePayer, signatures, signers }
      expect(figuresOf(transfers, signerOf)).toEqual(expected)
      expect(new Set(coverages)).toEqual(new Set([1]))
      for (const transfer of transfers) {
        const facilitator = conduits.get(signerOf(transfer))?.name ?? null
        expect(transfer).toMatchObject({ facilitator, evidence: facilitator ? 'facilitator' : 'sponsored' })
        expect([null, transfer.recipient, signerOf(transfer)]).not.toContain(transfer.payer)
      }
    },
  )
})
