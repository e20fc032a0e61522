import { expect, it, onTestFinished } from 'vitest'
import { sweepNight } from '@/test/database-sweeps'
import { nightOf, World } from '@/test/database-world'
import { startSandbox } from '../server'

it('reads each market whole, and gains no endpoint that the sandbox does not already serve', async () => {
  const sandbox = await startSandbox()
  onTestFinished(() => sandbox.close())
  const epoch = nightOf(0).toISOString()
  sandbox.setClock({ epoch, at: epoch })
  const world = await World.create({
    ASSAY_SOURCES: 'bazaar,mcp-registry,virtuals,olas,masumi',
    ASSAY_BAZAAR_URLS: '',
    ASSAY_MCP_REGISTRY_URL: '',
  })
  world.config.sandboxPort = sandbox.port

  expect((await sweepNight(world)).filter(({ status }) => status !== 'ok')).toEqual([])
  for (const source of ['virtuals', 'olas', 'masumi']) {
    const reasons = (await world.db.listing.findMany({ where: { source } })).map(
      ({ skipReason }) => skipReason,
    )
    expect(reasons).toEqual(expect.arrayContaining([null, 'other_protocol']))
    expect(reasons).not.toContain('unreadable')
  }
  const added = await world.db.$queryRaw`
    SELECT protocol, href FROM endpoints WHERE NOT EXISTS (
      SELECT FROM listed_endpoints JOIN listings ON listings.id = listing_id
      WHERE endpoint_id = endpoints.id AND source IN ('bazaar', 'mcp-registry'))`
  // The very endpoint that the host's own card gives it.
  expect(added).toEqual([{ protocol: 'a2a', href: 'http://api.tidewatch.test/' }])
})
