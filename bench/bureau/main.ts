// Sends facts to a real site and asks it for reports, over loopback: npm run bench:bureau
import { randomBytes } from 'node:crypto'
import { availableParallelism } from 'node:os'
import { type Instance, openInstance } from '@/cli/instance'
import { withLifetime } from '@/cli/lifetime'
import { ensureBuilt } from '@/cli/site/build'
import { serveSite } from '@/cli/site/serve'
import { BureauClient, ed25519Signer } from '@/client'
import { readConfig } from '@/lib/core/config'
import { formatCount } from '@/lib/core/text'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { listReporter } from '@/lib/reputation/reporters'
import { temporaryDataDir } from '../data-dir'
import { AGENT, attestSome, CAPABILITY, enrolAll, factAt } from './evidence'

const FACTS = 200_000
const REPORTS = 40
const REPORTER = 'https://gateway.test'

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}

/** One reporter that waits for each batch. Making and signing the batches is part of the time. */
async function measureAppends(client: BureauClient): Promise<void> {
  const [now, size] = [Date.now(), LIMITS.itemsPerBatch]
  const ms = await timed(async () => {
    for (let start = 0; start < FACTS; start += size) {
      const facts = Array.from({ length: size }, (_, index) => factAt(start + index, now))
      const { refused } = await client.report(REPORTER, facts)
      if (refused.length > 0) throw new Error(`A fact was refused: ${JSON.stringify(refused[0])}`)
    }
  })
  console.log(
    `${formatCount(FACTS)} facts appended: ${formatCount(Math.round((1000 * FACTS) / ms))} a second`,
  )
}

async function printTimes(label: string, ask: () => Promise<unknown>): Promise<void> {
  const times: number[] = []
  for (let count = 0; count < REPORTS; count++) times.push(await timed(ask))
  const sorted = times.toSorted((one, other) => one - other)
  const figures = { first: times[0], median: sorted[REPORTS / 2 - 1], p95: sorted[0.95 * REPORTS - 1] }
  const columns = Object.entries(figures).map(([name, ms = 0]) => `${name} ${Math.round(ms)} ms`)
  console.log(`  ${label.padEnd(52)}${columns.join(', ')}`)
}

async function measureReports(client: BureauClient, { db }: Instance): Promise<void> {
  const attested = await attestSome(db)
  // Loads the route and pins the key.
  await client.getReport('other-0.test', CAPABILITY)
  console.log(
    `A report over ${formatCount(FACTS / 2)} scored events, ${formatCount(attested)} of them attested`,
  )
  await printTimes('Fetched and verified', async () => {
    const { evidence } = (await client.getReport(AGENT, CAPABILITY)).report
    if (evidence?.events !== FACTS / 2) throw new Error(`The report has ${evidence?.events} events`)
  })

  // Autovacuum would do this within a minute. A report for a given time uses nothing that the site has kept.
  await db.$executeRaw`VACUUM ANALYZE ledger`
  const query = new URLSearchParams({ capability: CAPABILITY, at: new Date().toISOString() })
  await printTimes('With every event read from PostgreSQL again', async () => {
    const reply = await fetch(`${client.bureau}/api/v1/services/${AGENT}/reputation?${query}`)
    if (!reply.ok) throw new Error(await reply.text())
    await reply.json()
  })
}

// The site's process reads these too.
Object.assign(process.env, { ASSAY_BIND: '127.0.0.1', ASSAY_URL: '', ASSAY_RATE_LIMIT: '1000000' })

await withLifetime(async (lifetime) => {
  const config = readConfig({
    ASSAY_DATA_DIR: await temporaryDataDir(lifetime),
    PORT: process.env.PORT ?? '3917',
  })
  await ensureBuilt(lifetime.signal)
  const instance = await openInstance(lifetime, config)
  await serveSite(lifetime, instance)
  const signer = ed25519Signer(randomBytes(32))
  await listReporter(instance.db, { id: REPORTER, key: signer.key }, new Date())
  await enrolAll(instance.db)

  console.log(`On ${availableParallelism()} cores, shared by the client, the site and PostgreSQL`)
  const client = new BureauClient({ bureau: config.publicUrl, signer })
  await measureAppends(client)
  await measureReports(client, instance)
})
