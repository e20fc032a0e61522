import { beforeAll, describe, expect, it } from 'vitest'
import { z } from 'zod'
import { readConfig } from '@/lib/core/config'
import { PROTOCOLS, VERDICTS } from '@/lib/core/verdicts'
import { rate } from '@/lib/scoring/rating'
import { TIERS } from '@/lib/scoring/rules'
import { startSandbox } from '@/sandbox/server'
import { cleanUpLater } from '@/test/database'
import { nightOf, World } from '@/test/database-world'

const NIGHTS = 3
const count = z.int().nonnegative()
const promisedFields = z.object({
  run: z.object({ asOf: z.iso.datetime(), mode: z.literal('sandbox'), backdated: z.literal(true) }),
  sources: z.array(z.object({ id: z.string(), status: z.literal('ok'), listings: count })),
  services: z.array(
    z.object({
      id: z.string(),
      host: z.string(),
      tier: z.enum(TIERS),
      category: z.string().nullable(),
      trust: z.object({ score: z.number().min(0).max(100).nullable() }),
      agentRank: z.object({ score: z.number().nullable(), coverage: z.number() }),
    }),
  ),
  endpoints: z.array(
    z.object({
      url: z.string(),
      protocol: z.enum(PROTOCOLS),
      service: z.string(),
      verdict: z.enum(VERDICTS),
      uptime: z.object({ confirmed: count, counted: count.max(NIGHTS) }),
    }),
  ),
  wallets: z.array(z.unknown()),
})

describe("data.json, after three of the sandbox's nights", () => {
  let data = null
  let summary = null

  beforeAll(async () => {
    const sandbox = await startSandbox()
    cleanUpLater(() => sandbox.close())
    const world = await World.create()
    const { databaseUrl } = world.config
    world.config = {
      ...readConfig({ ASSAY_TIMEOUT_MS: '3000', ASSAY_DATA_DIR: world.config.dataDir }),
      databaseUrl,
      sandboxPort: sandbox.port,
    }
    for (let night = 0; night < NIGHTS; night++) {
      sandbox.setClock({ epoch: nightOf(0).toISOString(), at: nightOf(night).toISOString() })
      summary = (await world.run()).summary
    }
    data = await world.published()
  })

  it('has every promised field', () => {
    expect(promisedFields.safeParse(data).error).toBeUndefined()
  })

  it("agrees with itself and with the run's summary", () => {
    expect([data.services.length, data.endpoints.length]).toEqual([summary.services, summary.endpoints])
    expect(new Set(data.endpoints.map(({ service }) => service))).toEqual(
      new Set(data.services.map(({ id }) => id)),
    )
  })

  it('holds the evidence from which each tier and score recompute', () => {
    expect(new Set(data.services.map(({ tier }) => tier))).toEqual(
      new Set(['live', 'gated', 'failing', 'unrated']),
    )
    for (const { id, evidence, tier, trust, uptime } of data.services)
      expect(rate(evidence, new Date(data.run.asOf)), id).toMatchObject({ tier, trust, uptime })
  })

  it('is ranked by tier and then by score', () => {
    const byMerit = data.services.toSorted(
      (one, other) =>
        TIERS.indexOf(one.tier) - TIERS.indexOf(other.tier) ||
        (other.trust.score ?? -1) - (one.trust.score ?? -1),
    )
    const ranks = byMerit.map(({ rank }) => rank)
    expect(ranks).toEqual(ranks.toSorted((one, other) => one - other))
  })
})
