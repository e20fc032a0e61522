import { expect } from 'vitest'
import { Instance } from '@/e2e/assay'
import { type Environment, readConfig } from '@/lib/core/config'
import { type Database, openDatabase } from '@/lib/db/client'
import { prepareDatabase } from '@/lib/db/migrate'
import { cleanUpLater } from '../clean-up'
import { BUREAU_URL, openBureau } from '../database-bureau'
import { BAZAAR, REGISTRY } from '../database-world'
import { Customers } from './customers'
import { Internet } from './internet'
import { Postgres } from './postgres'
import { type Allowances, expectPromisesKept } from './promises'
import { Sites } from './sites'
import { Visitor } from './visitor'

/** What a fault is handed: each call has the customers write, and the visitor look, at that very moment. */
export type Meanwhile = () => Promise<unknown>

/** A bureau with one published run, its own PostgreSQL and internet, and customers. The test starts its processes. */
export class Scene {
  readonly instance = new Instance()
  readonly sites = new Sites()
  internet: Internet
  postgres: Postgres
  customers: Customers
  db: Database
  env: Environment

  static async open(firstRunAt?: Date): Promise<Scene> {
    const scene = new Scene()
    const { instance } = scene
    cleanUpLater(() => instance.remove())
    const [internet, postgres] = [await Internet.start(), await Postgres.startIn(instance.folder)]
    const env = {
      DATABASE_URL: postgres.url,
      ASSAY_DATA_DIR: instance.folder,
      ASSAY_INTERNAL_SANDBOX_PORT: String(internet.wire.port),
      ASSAY_URL: BUREAU_URL,
      ASSAY_SOURCES: 'bazaar,mcp-registry,base-usdc,rdap',
      ASSAY_BAZAAR_URLS: `http://${BAZAAR}`,
      ASSAY_MCP_REGISTRY_URL: `http://${REGISTRY}`,
      ASSAY_HOST_RPS: '10000',
      ASSAY_PROXY_HOPS: '1',
      // No working service may time out because the machine is busy.
      ASSAY_TIMEOUT_MS: '60000',
    }
    await prepareDatabase(postgres.url, 'sandbox')
    const db = openDatabase(postgres.url)
    cleanUpLater(() => db.$disconnect())
    Object.assign(internet, { db, config: readConfig(env) })
    await internet.chain.sell()
    await internet.run({ at: firstRunAt })

    const bureau = { ...(await openBureau({}, internet)), now: () => new Date() }
    const customers = new Customers(bureau, scene.sites)
    await customers.arrive(internet)
    return Object.assign(scene, { internet, postgres, customers, db, env })
  }

  /** `assay start`, once its site answers. */
  async start(args: string[], env: Environment = {}) {
    const command = await this.instance.start(args, { ...this.env, ...env })
    cleanUpLater(command.interrupt)
    this.sites.urls.push(command.url)
    return command
  }

  /** `assay run`. PostgreSQL knows its sessions as `run`. */
  run() {
    return this.instance.command(['run'], {
      ...this.env,
      DATABASE_URL: `${this.postgres.url}&application_name=run`,
    })
  }

  /** Waits until every paid audit is issued and every webhook is sent, by whichever process. */
  async expectDutiesDoneOnce(): Promise<void> {
    const { db, internet, customers } = this
    const owed = async () => [
      await db.auditJob.count({ where: { state: { not: 'done' } } }),
      await db.webhookDelivery.count({ where: { state: { not: 'delivered' } } }),
    ]
    await expect.poll(owed, { timeout: 240_000 }).toEqual([0, 0])
    const jobs = await db.auditJob.findMany({ select: { attempts: true } })
    expect(jobs).toEqual(customers.told.paidOrders.map(() => ({ attempts: 1 })))
    expect(internet.inbox.length).toBeGreaterThan(0)
    expect(internet.inbox).toHaveLength(await db.webhookDelivery.count())
  }

  /** Plays a fault, in which one run should be published, and then checks every promise. */
  async survive(fault: (meanwhile: Meanwhile) => Promise<void>, allowances: Allowances = {}): Promise<void> {
    const before = await this.db.run.findFirstOrThrow({
      where: { publishedAt: { not: null } },
      orderBy: { id: 'desc' },
    })
    const visitor = new Visitor(this.sites)
    const errands = []
    const meanwhile = () => {
      errands.push(Promise.all([this.customers.write(), visitor.lookNow()]))
      errands.at(-1).catch(() => {})
      return errands.at(-1)
    }
    try {
      await fault(meanwhile)
      await Promise.all(errands)
      await visitor.lookNow()
    } finally {
      await visitor.leave()
    }
    expect(errands).not.toHaveLength(0)
    await expectPromisesKept(this, { before, sightings: await visitor.leave(), ...allowances })
  }
}

export async function expectSuccess({ exited }): Promise<string> {
  const { status, stdout, stderr } = await exited
  expect(status, stderr).toBe(0)
  expect(stdout).toMatch(/^Published /)
  return stdout
}
