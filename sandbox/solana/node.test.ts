import { createServer } from 'node:http'
import express from 'express'
import { describe, expect, it } from 'vitest'
import { coverageOf } from '@/lib/graph/coverage'
import { listen } from '@/test/loopback'
import { scanning, watch } from '@/test/solana-node'
import { SERVICES } from '../catalogue'
import { Clock } from '../clock'
import { solanaAddress } from '../keys'
import { networksOf } from '../x402/networks'
import { paidRoutesOf } from '../x402/paid-routes'
import { amountOn } from '../x402/terms'
import { exactPayment } from './drafts'
import { Ledger } from './ledger'
import { solanaNode } from './node'
import { answer } from './rpc'

const SELLERS = SERVICES.filter((service) => service.x402 && networksOf(service).includes('solana'))

async function weekBefore(night, visited = []) {
  const clock = new Clock()
  const { origin } = await listen(createServer(express().use(solanaNode(clock))))
  const { run } = scanning([origin])
  const epoch = '2030-01-01T03:30:00.000Z'
  clock.set({ epoch, at: null })
  const since = clock.startOf(night - 7).getTime()
  const watches = SELLERS.flatMap(({ host }) =>
    ['in', 'out'].map((way) => watch(solanaAddress(host), since, way)),
  )
  const results = []
  for (const one of [...visited, night]) {
    clock.set({ epoch, at: clock.startOf(one).toISOString() })
    results.push(await run(watches, clock.now))
  }
  const result = results.at(-1)
  const coverages = watches.map(({ spans }) => coverageOf(spans, { since, until: result.tip.at }))
  return { ...result, coverages }
}

describe("the sandbox's Solana", () => {
  it('has a varied week of trade at quoted prices before the first night', async () => {
    const { transfers, coverages, problems } = await weekBefore(0)
    expect([new Set(coverages), problems]).toEqual([new Set([1]), []])
    expect(new Set(transfers.map(({ evidence }) => evidence))).toEqual(
      new Set(['sponsored', 'escrow', 'plain']),
    )
    for (const seller of SELLERS) {
      const prices = paidRoutesOf(seller).map((route) => BigInt(amountOn(seller, route, 0)))
      const sales = transfers.filter(
        ({ recipient, evidence }) => recipient === solanaAddress(seller.host) && evidence !== 'plain',
      )
      expect(sales.length).toBeGreaterThan(3)
      expect(prices).toEqual(expect.arrayContaining(sales.map(({ amount }) => amount)))
    }
    const isFunded = ({ sender, recipient }) =>
      transfers.some((other) => other.sender === recipient && other.recipient === sender)
    expect(transfers.some(isFunded)).toBe(true)
  })

  it('is the same whichever nights were seen before', async () => {
    expect((await weekBefore(3, [0, 1, 2])).transfers).toEqual((await weekBefore(3)).transfers)
  })

  it('refuses as a real node does', () => {
    const ledger = new Ledger()
    const [from, to, feePayer] = ['a', 'p', 'f'].map(solanaAddress)
    const { signature } = ledger.add(1, exactPayment({ from, to, amount: 1n }, feePayer, 1))
    const codeOf = (method, ...params) =>
      answer({ ledger, finalized: 200 }, { id: 1, method, params }).error?.code
    expect([
      codeOf('getTransaction', signature, { encoding: 'jsonParsed', maxSupportedTransactionVersion: 0 }),
      codeOf('getBlockTime', 97),
      codeOf('getBlockTime', 201),
      codeOf('getSignaturesForAddress', from, { limit: 1001 }),
      codeOf('getSignaturesForAddress', from, { commitment: 'processed' }),
      codeOf('getSignaturesForAddress', from, { minContextSlot: 201 }),
      codeOf('constructor'),
    ]).toEqual([-32015, -32007, -32004, -32602, -32602, -32016, -32601])
  })
})
