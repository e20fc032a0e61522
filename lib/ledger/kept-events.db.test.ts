import { expect, it } from 'vitest'
import { openBureau } from '@/test/database-bureau'
import { times } from '@/test/figures'
import { fact, SUBJECT } from '@/test/statements'
import { eventsUpTo, KEPT_EVENTS } from './kept-events'
import { readEvents, readHead } from './read'

it('gives what a fresh read would, for a later head, an earlier one, and a chain that was restored', async () => {
  const { db, write } = await openBureau()
  const expectFresh = async (head) =>
    expect(await eventsUpTo(db, SUBJECT, head)).toEqual(await readEvents(db, SUBJECT, head))
  await write(...times(KEPT_EVENTS.fewest, () => fact()))
  const earlier = await readHead(db)
  await expectFresh(earlier)
  await write(fact({ outcome: 'FAILED' }), fact({ subject: 'other.test' }))
  await expectFresh(await readHead(db))
  await expectFresh(earlier)

  await db.$executeRaw`ALTER TABLE ledger DISABLE TRIGGER ledger_append_only`
  await db.$executeRaw`DELETE FROM ledger WHERE seq > ${earlier.seq}`
  await write(...times(3, () => fact({ outcome: 'CONTRACT' })))
  await expectFresh(await readHead(db))
})
