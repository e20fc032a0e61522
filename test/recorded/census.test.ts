import { beforeAll, describe, expect, it } from 'vitest'
import { canReplay, fixture, replayRuns } from './replay'

// All fifteen take some minutes, which CI does not have.
const NIGHTS = Number(process.env.CENSUS_NIGHTS ?? 3)

describe.runIf(canReplay)(`${NIGHTS} nights of 1,521 x402 hosts in August 2026`, () => {
  let snapshot: { services; endpoints }

  beforeAll(async () => {
    snapshot = await replayRuns(['census', `1-${NIGHTS}`])
  }, 1_800_000)

  it('confirms each host on exactly the nights that it quoted terms', async () => {
    const { census, ANSWERED_WITH_TERMS } = await import(fixture('replay/worlds/census.mjs'))
    const recorded = {}
    for (const { host, verdict } of census()
      .days.slice(0, NIGHTS)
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
})
