import { expect, test, vi } from 'vitest'
import { UsageError } from '@/lib/core/errors'
import { signHead } from '@/lib/ledger/heads'
import { openBureau, signerNamed } from '@/test/database-bureau'
import { attested, fact } from '@/test/statements'
import * as key from './key'
import * as ledger from './ledger'
import * as reporters from './reporters'

const bureau = await openBureau()
const { db, config } = bureau
const log = vi.spyOn(console, 'log').mockImplementation(() => {})

async function printed(command) {
  await command
  return log.mock.lastCall[0]
}

test('an operator corrects an entry, reads it, erases the note and audits', async () => {
  await bureau.write(fact({ submission: undefined }))
  await signHead(db, config, { id: 1 })
  const note = 'Sent twice \u001b[2J\u009b\u202e'
  expect(() => ledger.correct(config, 1, { reason: 'duplicate', note: 'x'.repeat(2001) })).toThrow(UsageError)
  expect(await printed(ledger.correct(config, 1, { reason: 'duplicate', note }))).toMatch(
    'Entry 2 voids entry 1',
  )
  expect(JSON.parse(await printed(ledger.show(config, 1)))).toMatchObject({ corrected_by: 2 })

  const shown = await printed(ledger.show(config, 2))
  expect(shown).toMatch(/^[\n -~]+$/)
  expect(Object.values(JSON.parse(shown).texts)).toEqual([note])

  expect(await printed(ledger.removeText(config, 2))).toBe('Removed 1 text of entry 2.')
  expect(await printed(ledger.audit(config, {}))).toMatch(
    /nothing wrong.*2 entries, 1 signed head.*Not checked +the last 1 entry.*1 removed text/s,
  )
  expect(process.exitCode).toBeUndefined()

  const head = `sha256:${'0'.repeat(64)}`
  expect(await printed(ledger.audit(config, { head }))).toMatch('The audit failed at the heads')
  expect(process.exitCode).toBe(1)
  process.exitCode = undefined
})

test('an operator sees how an evaluator has judged', async () => {
  const calls = [fact({ caller: 'buyer' }), fact({ caller: 'buyer' })]
  await bureau.write(...calls, attested(calls[0], 'OK'), attested(calls[1], 'FAILED_SILENT'))
  expect(await printed(ledger.evaluators(config, { limit: 5 }))).toMatch(
    /\nsha256:\w+ +2 +1 of 2 +0 of 0 +1 FAILED_SILENT, 1 OK$/,
  )
})

test('an operator rotates and revokes a key', async () => {
  const [, kid] = /(\w{12}) +retired/.exec(await printed(key.rotate(config)))
  expect(await printed(key.revoke(config, kid))).toMatch(new RegExp(`current .* here\n${kid} +revoked`))
})

test('an operator lists and removes a reporter', async () => {
  const { key } = signerNamed('gateway')
  await reporters.add(config, { id: 'https://gateway.example/', key })
  expect(await printed(reporters.list(config))).toContain(`https://gateway.example  ${key}`)
  await reporters.remove(config, 'https://gateway.example')
  expect(await db.reporter.count({ where: { removedAt: null } })).toBe(0)
})
