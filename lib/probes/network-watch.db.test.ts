import { describe, expect, it } from 'vitest'
import { BAZAAR, paidSite, World } from '@/test/database-world'

/** Hosts that are visited one at a time, in this order. */
async function hostsInOrder(...names) {
  const world = await World.create({ ASSAY_PROBE_CONCURRENCY: '1' })
  world.list(...names.map((name) => `http://${name}.test/paid`))
  return world
}

const lastReasons = async (world) => Object.values(await world.reasons()).map((reasons) => reasons.at(-1))
const isWitnessCall = ({ url }) => url.host === BAZAAR && url.pathname === '/robots.txt'

describe('a host that does not answer', () => {
  it('is down when other hosts answer', async () => {
    const world = await World.create()
    world.list('http://a.test/paid', 'http://b.test/paid')
    delete world.sites['a.test']
    await world.run()
    expect(await lastReasons(world)).toEqual(['connection', 'ok'])
  })

  it('is down when only a host that confirmed last night can vouch for our network', async () => {
    const world = await hostsInOrder('a', 'b')
    await world.run()
    world.sites[BAZAAR] = () => ({ status: 503, headers: { 'retry-after': '3600' } })
    delete world.sites['b.test']
    await world.run()
    expect(await lastReasons(world)).toEqual(['ok', 'connection'])
  })
})

describe('an outage of our own network', () => {
  it('blames nobody and delists nothing when it lasts all night', async () => {
    const world = await hostsInOrder('a', 'b')
    await world.run()
    world.isOffline = true
    const { summary } = await world.run()
    expect(summary).toMatchObject({ tiers: { live: 2 }, verdicts: { untested: 2 } })
    expect(summary.sources[0]).toMatchObject({ status: 'failed', listings: 2 })
    expect((await world.service('a.test')).uptime).toEqual({ confirmed: 1, counted: 1 })
  })

  it('blames nobody after it begins in mid-run, while a host that was dead before is still down', async () => {
    const world = await hostsInOrder('a', 'b', 'c', 'd')
    delete world.sites['a.test']
    world.sites['c.test'] = (asked) => {
      world.isOffline = asked.url.pathname === '/paid'
      return world.isOffline ? 'drop' : paidSite(asked)
    }
    await world.run()
    expect(await lastReasons(world)).toEqual(['connection', 'ok', 'our_network', 'our_network'])
  })

  it('is recognised behind a proxy that answers 502 for every host', async () => {
    const world = await hostsInOrder('a')
    const bazaar = world.sites[BAZAAR]
    world.sites[BAZAAR] = (asked) => (isWitnessCall(asked) ? { status: 502 } : bazaar(asked))
    world.sites['a.test'] = () => ({ status: 502 })
    await world.run()
    expect(await lastReasons(world)).toEqual(['our_network'])
  })

  it('does not blame the host that failed just before it ended', async () => {
    const world = await hostsInOrder('a')
    await world.run()
    const bazaar = world.sites[BAZAAR]
    let isOut = true
    world.sites['a.test'] = (asked) => (isOut ? 'drop' : paidSite(asked))
    world.sites[BAZAAR] = (asked) => {
      if (!isWitnessCall(asked)) return bazaar(asked)
      isOut = false
      return 'drop'
    }
    await world.run()
    expect(await lastReasons(world)).toEqual(['ok'])
  })
})
