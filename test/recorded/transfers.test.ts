import { describe, expect, it } from 'vitest'
import { BASE, USDC } from '@/lib/core/networks'
import { findingsOf, isConcentrated } from '@/lib/graph/funnel'
import { screen } from '@/lib/graph/screen'
import { gradeByReceipt, readTransfer } from '@/lib/protocols/evm/usdc-logs'
import { rpcLog } from '@/lib/protocols/rpc/logs'
import { transferLog } from '@/test/base-node'
import { hasFixtures, readFixture } from './fixtures'

const recorded = (name) => JSON.parse(readFixture(`data/transfers/${name}.json`))

function findingsFor(flows, conduits = new Map()) {
  const sellers = new Map(
    flows.map(({ recipient }) => [recipient, { operator: recipient, owns: () => false }]),
  )
  return findingsOf(
    [...screen({ flows, since: -1, sellers, conduits, firstPaidAt: new Map() }).inflows.values()].flat(),
  )
}

describe.runIf(hasFixtures)('recorded transfers on Base', () => {
  it('count as transfers and not as payments when they are ordinary ones', () => {
    const conduits = new Map(
      Object.entries(recorded('facilitators').base).flatMap(([name, addresses]) =>
        addresses.map((address) => [address.toLowerCase(), { kind: 'facilitator', name }]),
      ),
    )
    const flows = recorded('base-usdc-not-x402-2026-03-23').result.map((row) => {
      expect(row.contract_address.toLowerCase()).toBe(USDC[BASE])
      const place = { blockNumber: 1, transactionHash: row.transaction_hash, logIndex: Number(row.log_index) }
      const logs = [
        rpcLog.parse({ ...transferLog(row.sender, row.to_address, BigInt(row.amount)), ...place }),
      ]
      const graded = gradeByReceipt(
        readTransfer(logs[0]),
        { from: row.transaction_from.toLowerCase(), logs },
        conduits,
      )
      return { ...graded, at: 0, count: 1, transactions: [graded.transaction] }
    })
    expect(findingsFor(flows, conduits)).toMatchObject({
      evidence: { plain: 10 },
      funnel: {
        transfers: { count: 10, volume: '269259171969', payers: 9, topPayerShare: expect.closeTo(0.8732, 4) },
        payments: { count: 0, volume: '0' },
      },
    })
  })

  it('stay independent, and are shown as concentrated, when one payer makes 99% of them', () => {
    const [{ seller, detail }] = recorded('base-one-seller-payer-totals').sellers
    // Only each payer's total was recorded, so it is spread evenly over that payer's count.
    const flows = detail.flatMap(({ payer, usd, n }) => {
      const volume = Math.round(usd * 1e6)
      const flow = { sender: payer, payer, recipient: seller, evidence: 'eip3009', at: 0, transactions: [] }
      const [each, over] = [BigInt(Math.floor(volume / n)), volume % n]
      return [
        { ...flow, amount: each, count: n - over },
        { ...flow, amount: each + 1n, count: over },
      ]
    })
    const { funnel, excluded } = findingsFor(flows)
    expect(funnel.independent).toEqual({
      count: 1_081_813,
      volume: '35255689369',
      payers: 194,
      topPayerShare: expect.closeTo(0.9943, 4),
    })
    expect([excluded, isConcentrated(funnel)]).toEqual([{}, true])
  })
})
