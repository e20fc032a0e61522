import { describe, expect, it, onTestFinished } from 'vitest'
import { freshDatabase } from '@/test/database'
import { openConnection, openDatabase } from './client'

describe('opening a database', () => {
  it.each([
    ['a plain URL', '', '0'],
    ['a URL with options of its own', '&options=-c%20lock_timeout%3D77s', '77s'],
  ])("keeps times right whatever the server's zone, given %s", async (_, options, lockTimeout) => {
    const { url } = await freshDatabase()
    const admin = await openConnection(url)
    await admin.query(`ALTER DATABASE ${new URL(url).pathname.slice(1)} SET TimeZone = 'Asia/Tokyo'`)
    await admin.end()
    const db = openDatabase(url + options)
    onTestFinished(() => db.$disconnect())

    const rows = await db.$queryRaw`
      SELECT '2026-01-01T03:30Z'::timestamptz AS time, current_setting('lock_timeout') AS "lockTimeout"`
    expect(rows).toEqual([{ time: new Date('2026-01-01T03:30Z'), lockTimeout }])
  })

  it('says plainly when it cannot connect', async () => {
    const { url } = await freshDatabase()
    await expect(openConnection(url.replace('/test_', '/absent_'))).rejects.toThrow(
      'Could not connect to PostgreSQL',
    )
  })
})
