// Another web process on a test's database. It says when it is up, sends the requests that it is given, and ends.
import { once } from 'node:events'
import { POST } from '@/app/api/v1/challenges/route'
import { perProcess } from '@/lib/core/per-process'
import { openDatabase } from '@/lib/db/client'

process.send('up')
const [{ config, now, count, headers, body }] = await once(process, 'message')
const db = openDatabase(config.databaseUrl)
perProcess('site bureau', () => ({ config, db, now: () => new Date(now) }))

async function ask(): Promise<number> {
  const request = new Request(`${config.publicUrl}/api/v1/challenges`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  })
  return (await POST(request, { params: Promise.resolve({}) })).status
}

const statuses = await Promise.all(Array.from({ length: count }, ask))
await db.$disconnect()
process.send(statuses, () => process.disconnect())
