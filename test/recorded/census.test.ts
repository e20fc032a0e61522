import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { sum } from '@/lib/core/collections'
import { forge, hideFailure, raiseScore, readExport, writeExport } from '../snapshots'
import { runVerify } from '../verify'
import { fixture } from './fixtures'
import { canReplay, replayExports } from './replay'

// The last so many of fifteen. All of them take some minutes, which CI does not have.
const NIGHTS = Number(process.env.CENSUS_NIGHTS ?? 2)

describe.runIf(canReplay)(`${NIGHTS} nights of 1,521 x402 hosts in August 2026`, () => {
  let snapshot: { services; endpoints; wallets }
  let fourDaysOn: { services; wallets }
  let scratch: string
  let folders: string[]

  beforeAll(async () => {
    scratch = mkdtempSync(join(tmpdir(), 'assay-census-'))
    folders = await replayExports(scratch, ['census', `${16 - NIGHTS}-15`], ['census', '16'])
    ;[snapshot, fourDaysOn] = folders.map((folder) => readExport(folder).data)
  }, 1_800_000)

  afterAll(() => rmSync(scratch, { recursive: true }))

  it('recomputes from its export, and from its data.json alone', async () => {
    for (const folder of folders) {
      const { code, text } = await runVerify(folder)
      expect([code, text]).toEqual([0, expect.stringMatching(/of 1,521 services.* the funnel of \d/)])
    }
    const alone = await runVerify(writeExport(join(scratch, 'alone'), { data: snapshot }))
    expect(alone).toEqual({ code: 0, text: expect.stringContaining('are absent') })
  })

  it.each([true, false])(
    'names a score or a probe that was altered and signed again (parts: %s)',
    async (withParts) => {
      for (const alter of [raiseScore, hideFailure]) {
        const folder = join(scratch, `${alter.name}-${withParts}`)
        const named = forge(readExport(folders[0]), folder, alter, { withParts })
        expect(await runVerify(folder)).toEqual({ code: 1, text: expect.stringContaining(named) })
      }
    },
  )

  it('confirms each host on exactly the nights that it quoted terms', async () => {
    const { census, ANSWERED_WITH_TERMS } = await import(fixture('replay/worlds/census.mjs'))
    const recorded = {}
    for (const { host, verdict } of census()
      .days.slice(-NIGHTS)
      .flatMap(({ observations }) => observations)) {
      recorded[host] = (recorded[host] ?? '') + (ANSWERED_WITH_TERMS.includes(verdict) ? 'u' : '-')
    }
    expect(snapshot.services).toHaveLength(1521)
    expect(
      Object.fromEntries(
        snapshot.endpoints.map(({ service, outcomes }) => [service, outcomes.replace(/[^u]/g, '-')]),
      ),
    ).toEqual(recorded)
  })

  it('rates the hosts that confirmed every night, and blames our network for nothing', () => {
    const tiers = snapshot.services
      .filter(({ uptime }) => uptime.confirmed === NIGHTS)
      .map(({ tier }) => tier)
    expect(new Set(tiers)).toEqual(new Set([NIGHTS >= 14 ? 'reliable' : 'live']))
    expect(snapshot.endpoints.filter(({ reason }) => reason.startsWith('our_'))).toEqual([])
  })

  it("finds one buyer's payments in the trailing week, and lets them go as the week moves on", () => {
    const totals = ({ wallets }) => ({
      count: sum(wallets.map(({ transfers }) => transfers.count)),
      volume: sum(wallets.map(({ transfers }) => Number(transfers.volume))),
      payments: sum(wallets.map(({ payments }) => payments.count)),
    })
    expect(totals(snapshot)).toEqual({ count: 560, volume: 5_427_464, payments: 560 })
    expect(totals(fourDaysOn)).toEqual({ count: 53, volume: 2_503_000, payments: 53 })
    expect(snapshot.wallets.filter(({ coverage }) => coverage === 1)).toHaveLength(907)
    expect(
      snapshot.wallets
        .filter(({ transfers }) => transfers.payers > 0)
        .map(({ transfers }) => transfers.payers),
    ).toEqual(Array(246).fill(1))
  })

  it('counts that buyer as one payer at most, which is far from Proven', () => {
    const weights = snapshot.services.map(({ evidence }) => evidence.demand?.weightedPayers ?? 0)
    expect(Math.max(...weights)).toBeGreaterThan(0)
    expect(Math.max(...weights)).toBeLessThanOrEqual(1)
    expect([...snapshot.services, ...fourDaysOn.services].filter(({ tier }) => tier === 'proven')).toEqual([])
  })
})
