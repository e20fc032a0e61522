// Two `assay start` on one database serve visitors and customers, while one fault after another befalls the runs.
import { beforeAll, describe, expect, it } from 'vitest'
import { FILE_PATH } from '@/lib/accounts/claims/places'
import { readConfig } from '@/lib/core/config'
import { feedsOf } from '@/lib/ingest/feeds'
import { storeListings } from '@/lib/ingest/store'
import { sweepPage } from '@/lib/ingest/sweep'
import { TRANSFER } from '@/lib/protocols/evm/usdc-logs'
import { bareListing } from '@/lib/protocols/listing'
import { createRunContext } from '@/lib/runs/context'
import { runInProcess } from '@/lib/runs/in-process'
import type { InngestStub } from '../database-inngest'
import { BAZAAR } from '../database-world'
import { GARBAGE } from './garbage'
import { inngestFor } from './inngest'
import { DEAD, SHOPS } from './internet'
import { killSiteOf } from './processes'
import { expectSuccess, Scene } from './scene'

let scene: Scene
let inngest: InngestStub
let servers = []

beforeAll(async () => {
  scene = await Scene.open()
  const stub = await inngestFor(scene.sites)
  inngest = stub.inngest
  servers = [await scene.start(['--no-schedule'], stub.env), await scene.start(['--no-schedule'], stub.env)]
})

const isSweeping = ({ url }) => url.host === BAZAAR && Number(url.searchParams.get('offset')) > 0
const isProbing = ({ url }) => url.host === SHOPS[3] && url.pathname.startsWith('/paid')
const isScanning = ({ body }) => body.includes('eth_getLogs') && body.includes(TRANSFER)

/** Each stage, with a request that it makes or a table that it writes to part of the way through. */
const STAGES = {
  ingest: isSweeping,
  probe: isProbing,
  recheck: ({ url }) => url.host === SHOPS[3] && url.pathname === FILE_PATH,
  scan: isScanning,
  screen: 'payer_standings',
  rank: 'capability_ranks',
  audit: 'audits',
  'look up': ({ url }) => url.host === 'nic.test',
  rate: 'endpoint_ratings',
  record: 'ledger_heads',
  publish: 'snapshot_manifests',
  retention: 'expired_transfers',
}

/** Stops a run inside a stage for as long as `act` takes. Gives the run's command. */
async function inStage(stage: keyof typeof STAGES, act) {
  const trap = STAGES[stage]
  const hold = typeof trap === 'string' ? await scene.postgres.hold(trap, 'run') : scene.internet.hold(trap)
  try {
    const run = scene.run()
    const ended = run.exited.then(({ stderr }) =>
      Promise.reject(new Error(`It never reached ${stage}:\n${stderr}`)),
    )
    await Promise.race([hold.reached, ended])
    await act(run)
    return run
  } finally {
    await hold.release()
  }
}

describe('two of everything', () => {
  it('refuses a second `assay run`, and makes one run of the two', () =>
    scene.survive(async (meanwhile) => {
      const first = await inStage('probe', async () => {
        const [second] = await Promise.all([scene.run().exited, meanwhile(), meanwhile()])
        expect(second).toMatchObject({
          status: 1,
          stderr: expect.stringContaining('Another run is under way'),
        })
      })
      await expectSuccess(first)
      expect((await scene.internet.reasons())[`http://${DEAD}/paid/0`]).toEqual(['connection', 'connection'])
    }))

  it('issues each paid audit once, and sends each webhook once', () => scene.expectDutiesDoneOnce())
})

it('finishes one run that is killed with kill -9 in every stage', () =>
  scene.survive(async (meanwhile) => {
    // So that every stage has work to do.
    scene.internet.openShop('newcomer.test')
    scene.internet.toolsVersion++
    await scene.internet.chain.sell()
    for (const stage of Object.keys(STAGES)) {
      let errands = null
      await inStage(stage, async ({ pid, exited }) => {
        errands = meanwhile()
        process.kill(pid, 'SIGKILL')
        await exited
      })
      await errands
      // Retention follows publishing, and the next run does what it leaves.
      expect(await scene.db.run.count({ where: { isOpen: true } }), stage).toBe(stage === 'retention' ? 0 : 1)
    }
  }))

describe('PostgreSQL', () => {
  const restart = (mode, meanwhile) => async () => {
    // Some writes are acknowledged just before it stops, and some are under way.
    await meanwhile()
    meanwhile()
    await scene.postgres.stop(mode)
    meanwhile()
    await scene.postgres.start()
  }

  it.each([
    ['fast', 'probe'],
    ['immediate', 'rate'],
  ])(
    'is restarted unseen by a stop that is %s, in the %s stage, and the run goes on by itself',
    (mode, stage) =>
      scene.survive(async (meanwhile) => {
        await expectSuccess(await inStage(stage, restart(mode, meanwhile)))
      }),
  )

  it('stays down, which visitors are told at once, and nothing needs restarting when it is back', () =>
    scene.survive(
      async (meanwhile) => {
        const statuses = () =>
          Promise.all(
            ['/api/health', '/data.json', '/data.json', '/cases', '/cases'].map(
              async (path) => (await scene.sites.fetch(path)).status,
            ),
          )
        const run = await inStage('scan', async () => {
          await scene.postgres.stop('immediate')
          try {
            await expect.poll(statuses).toEqual([503, 503, 503, 503, 503])
          } finally {
            const starting = scene.postgres.start()
            meanwhile()
            await starting
          }
        })
        await expectSuccess(run)
        expect(await statuses()).toEqual([200, 200, 200, 200, 200])
      },
      { wasLongOutage: true },
    ))
})

describe.each(['refused', 'dropped'])('a network on which all is %s', (how) => {
  const [PATIENT_MS, BRIEF_MS] = [5000, 100]
  /** One host at a time, so that some are probed before the cut and some after. */
  const settings = () => ({ ...scene.internet.config, timeoutMs: PATIENT_MS, probeConcurrency: 1 })

  function cut(config) {
    scene.internet.wire.cut(how)
    // Nothing will answer now, so there is no need to wait as long.
    config.timeoutMs = BRIEF_MS
  }

  it('from before the run', () =>
    scene.survive(
      async (meanwhile) => {
        const config = { ...settings(), probeConcurrency: 64 }
        cut(config)
        meanwhile()
        const { summary } = await runInProcess(config, scene.db).finally(() => scene.internet.wire.mend())
        expect(summary.verdicts).toEqual({ untested: summary.endpoints })
        const asked = [...summary.sources.filter(({ feeds }) => feeds.length > 0), summary.payments[0]]
        expect(asked.map(({ status }) => status)).toEqual(['failed', 'failed', 'failed'])
      },
      { wasOffline: true },
    ))

  it('in the middle of sweeping, of probing and of scanning', () =>
    scene.survive(async (meanwhile) => {
      const { internet, db } = scene
      const config = settings()
      const moments = [isSweeping, isProbing, isScanning]
      internet.intercept = (asked) => {
        if (!moments[0]?.(asked)) return
        moments.shift()
        cut(config)
        meanwhile()
      }
      function report({ stage, message }) {
        // It comes back as the sweep ends, and as the probing does.
        if (stage !== 'ingest' && !/ 1 of 1 shard/.test(message)) return
        // A page keeps the limit that it began with for all three tries, so the one to be cut begins with the brief one.
        config.timeoutMs = moments[0] === isSweeping ? BRIEF_MS : PATIENT_MS
        internet.wire.mend()
      }
      await internet.chain.mine()
      const { id, summary } = await runInProcess(config, db, { report }).finally(() => internet.wire.mend())
      expect(moments).toEqual([])
      expect(await db.sweep.findFirst({ where: { runId: id, source: 'bazaar' } })).toMatchObject({
        status: 'partial',
      })
      expect(summary.verdicts).toMatchObject({ confirmed: expect.any(Number), untested: expect.any(Number) })
      expect(summary.payments[0].status).toBe('partial')
    }))
})

describe('every source', () => {
  const SOURCE_HOSTS = /^(bazaar|registry|acp|subgraph|data\.iana|nic|api\.github|ipfs|\w+\.rpc)\./
  const allSources = () => readConfig({ ...scene.env, ASSAY_SOURCES: '' })

  // What each feed listed on a better night, and must not lose.
  beforeAll(async () => {
    const listing = {
      ...bareListing({ protocol: 'x402', url: new URL(`http://${SHOPS[0]}/paid/0`), terms: null }),
      key: '1',
    }
    for (const { id: feed, source } of feedsOf(allSources()).slice(2))
      await storeListings(scene.db, { source, feed, at: new Date() }, [listing])
  })

  it.each(Object.keys(GARBAGE))('answers with %s', (kind) =>
    scene.survive(async (meanwhile) => {
      const { internet, db } = scene
      const config = allSources()
      // Some nodes keep up appearances for a while, so that the garbage gets further in.
      const isHonest = ({ url, body }) =>
        url.host === 'base.rpc.test' && kind !== 'huge bodies' && !/eth_getLogs|eth_call/.test(body)
      internet.intercept = (asked) =>
        SOURCE_HOSTS.test(asked.url.host) && !isHonest(asked) ? GARBAGE[kind](asked) : undefined
      await db.lookupRecord.updateMany({ data: { dueAt: new Date(0) } })
      await internet.chain.mine()
      // A run sweeps one feed after another, and each pauses between its tries.
      async function sweepAtOnce(run) {
        const context = createRunContext(config, db)
        const sweep = async (feed) => {
          while (!(await sweepPage(context, run, feed)).isDone);
        }
        await Promise.all(feedsOf(config).map(sweep)).finally(() => context.http.close())
        meanwhile()
      }
      const { id } = await runInProcess(config, db, { onOpen: sweepAtOnce }).finally(() => {
        internet.intercept = () => undefined
      })
      // An empty list may be true, and is believed the second time.
      const believed = await db.sweep.findMany({
        where: { runId: id, problem: null },
        select: { feed: true },
      })
      if (kind !== 'empty lists') expect(believed).toEqual([])
    }),
  )
})

it("shares Inngest's shards between two workers, though each comes twice and one worker is killed", () =>
  scene.survive(async (meanwhile) => {
    scene.internet.openShop('large.test', 100)
    await inngest.run('nightly-run', { name: 'assay/run.requested', data: {} })
    const shards = inngest.eventsNamed('assay/shard.planned')
    expect(shards).toHaveLength(2)

    const probe = (shard) => inngest.run('probe-shard', shard)
    const withRetry = (shard) => probe(shard).catch(() => probe(shard))
    const hold = scene.internet.hold(isProbing)
    const probing = Promise.all([...shards, ...shards.toReversed()].map(withRetry))
    await Promise.race([hold.reached, probing])
    meanwhile()
    killSiteOf(servers[0])
    hold.release()
    await probing
    await inngest.run('rate-and-publish', inngest.eventsNamed('assay/run.probed')[0])
    await expect
      .poll(() => fetch(`${servers[0].url}/api/health`).then(({ status }) => status, String))
      .toBe(200)
  }))
