import { expect, test, vi } from 'vitest'
import { openBureau } from '@/test/database-bureau'
import { enrolled, fact, SUBJECT } from '@/test/statements'
import { showOrganization, showReputation } from './pages'

const from = (address) => new Headers({ 'x-forwarded-for': address })

test('a page shows the best evidenced capability, and says why when it can show no report', async () => {
  const bureau = await openBureau({ ASSAY_RATE_LIMIT: '20' })
  await bureau.write(
    enrolled({ capabilities: ['summarise', 'translate'] }),
    fact({ capability: 'translate' }),
  )
  const asked = { subject: SUBJECT }
  const [reader, flood] = [from('192.0.2.1'), from('192.0.2.2')]

  for (const _ of [1, 2])
    expect(await showOrganization(bureau, flood, 'acme.test')).toHaveProperty('bureau_sig')
  expect(await showReputation(bureau, flood, asked)).toMatchObject({ cause: 'allowance' })
  expect(await showReputation(bureau, reader, asked)).toMatchObject({
    envelope: { report: { capability: 'translate', quality: { n_eff: 1 } } },
    capabilities: [{ capability: 'translate' }, { capability: 'summarise' }],
    history: [{ act: 'enrolled' }],
  })
  expect(await showReputation(bureau, reader, { subject: 'nobody.test' })).toMatchObject({ cause: 'unknown' })

  const logged = vi.spyOn(console, 'error').mockReturnValue()
  await bureau.db.$executeRaw`ALTER TABLE ledger RENAME TO mislaid`
  expect(await showReputation(bureau, reader, asked)).toMatchObject({ cause: 'failure' })
  expect(logged).toHaveBeenCalledOnce()
  logged.mockRestore()
})
