import { describe, expect, it, onTestFinished } from 'vitest'
import { SUBMISSION_GRACE_DAYS } from '@/lib/ingest/delist'
import { HttpClient } from '@/lib/net/client'
import { bazaarItem, nightOf, paidSite, serve, World } from '@/test/database-world'
import { SUBMISSION_LIMITS } from './limits'
import { submissionInput, submit } from './submit'

const PAID = 'http://shop.test/paid'
const onlyPost = (asked) => (asked.method === 'POST' ? paidSite(asked) : undefined)

async function shop(site = paidSite) {
  const world = await World.create()
  world.sites['shop.test'] = site
  return world
}

function send(world, url, { method, night = 0, context = world.context() } = {}) {
  return submit(context, submissionInput.parse({ url, protocol: 'x402', method }), {
    sender: 'me',
    now: nightOf(night),
  })
}

describe('a submission', () => {
  it('is tried at once, and rated by the next run', async () => {
    const world = await shop()
    expect(await send(world, ' shop.test/paid ')).toMatchObject({
      url: new URL(PAID),
      serviceId: 'shop.test',
      wasListed: false,
      trial: { verdict: 'confirmed' },
    })
    await world.run()
    expect(await world.service('shop.test')).toMatchObject({
      tier: 'live',
      evidence: { verifiedListing: false },
    })
  })

  it('pads neither uptime nor the index when repeated', async () => {
    const world = await shop()
    await send(world, PAID)
    for (const url of [PAID, `${PAID}#again`, 'HTTP://SHOP.test:80/paid'])
      expect(await send(world, url)).toMatchObject({ wasListed: true })
    await world.run()
    expect(await world.reasons()).toEqual({ [PAID]: ['ok'] })
  })

  it('sends no request once its ration is spent', async () => {
    const world = await shop()
    await world.db.submissionAttempt.createMany({
      data: Array(SUBMISSION_LIMITS.perHostDay).fill({ sender: 'x', host: 'shop.test', at: nightOf(0) }),
    })
    await expect(send(world, 'http://SHOP.test.:8080/paid')).rejects.toMatchObject({ status: 429 })
    expect(world.asked).toEqual([])
  })

  it('is refused, with the reason, when its address is unusable', async () => {
    const world = await shop()
    for (const [url, code] of [
      ['', 'no_url'],
      ['http://', 'bad_url'],
      ['ftp://shop.test/', 'not_http'],
      ['http://me:secret@shop.test/', 'url_credentials'],
      [`${PAID}/${'x'.repeat(3000)}`, 'url_too_long'],
    ])
      await expect(send(world, url)).rejects.toMatchObject({ status: 422, code })
    expect(await world.db.listing.count()).toBe(0)
  })

  it.each(['sandbox', 'live'])('never reaches a private address in %s mode', async (mode) => {
    const world = await shop()
    const reached = []
    const port = await serve((asked) => void reached.push(asked))
    const config = { ...world.config, mode }
    // Every name leads to the server above.
    const http = new HttpClient(config, (_name, _options, done) =>
      done(null, [{ address: '127.0.0.1', family: 4 }]),
    )
    onTestFinished(() => http.close())

    for (const host of ['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]', '2130706433', 'inward.example']) {
      const sent = send(world, `http://${host}:${port}/`, { context: { config, db: world.db, http } })
      await expect(sent, host).rejects.toMatchObject({ status: 422, code: 'private_host' })
    }
    expect([reached, await world.db.listing.count()]).toEqual([[], 0])
  })
})

describe('the method of a route', () => {
  const methodsProbed = async (world) => {
    world.asked.length = 0
    await world.run()
    return world.asked.filter(({ url }) => url.href === PAID).map(({ method }) => method)
  }

  it('that a source lists is not changed by a submission, even one that works', async () => {
    const world = await shop()
    world.items = [bazaarItem(PAID, { extensions: { bazaar: { info: { input: { method: 'GET' } } } } })]
    await world.run()
    expect(await send(world, PAID, { method: 'POST' })).toMatchObject({ wasListed: true })
    expect(await world.listedKeys('submissions')).toEqual([])
    expect(await methodsProbed(world)).toEqual(['GET'])
  })

  it('that was submitted can be mended, but not broken', async () => {
    const world = await shop(onlyPost)
    for (const method of ['GET', 'POST', 'GET']) await send(world, PAID, { method })
    expect(await methodsProbed(world)).toEqual(['POST'])
  })
})

describe('after the grace period', () => {
  it('a submission that never answered is dropped, and can be made again', async () => {
    const world = await shop((asked) => (asked.url.pathname === '/login' ? { status: 401 } : paidSite(asked)))
    for (const path of ['/paid', '/login', '/junk']) await send(world, `http://shop.test${path}`)
    await world.runNights(SUBMISSION_GRACE_DAYS)
    await send(world, 'http://shop.test/junk', { night: SUBMISSION_GRACE_DAYS - 1 })
    await world.run()
    expect(await world.listedKeys()).toHaveLength(3)

    await world.run()
    expect(await world.listedKeys()).toEqual(['x402 http://shop.test/login', `x402 ${PAID}`])

    await send(world, 'http://shop.test/junk', { night: SUBMISSION_GRACE_DAYS + 1 })
    await world.run()
    expect(await world.listedKeys()).toHaveLength(3)
  })

  it('a submission that we hardly probed is kept', async () => {
    const world = await shop()
    await send(world, 'http://shop.test/junk')
    await world.run()
    await world.run({ at: nightOf(100) })
    expect(await world.listedKeys()).toHaveLength(1)
  })
})
