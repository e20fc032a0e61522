import { expect, it } from 'vitest'
import { recordsIn, watchLog } from '@/test/logs'
import { AssayError } from './errors'
import { log, loggable } from './log'
import { withoutSecrets } from './log-secrets'

it('writes a record with its fields, and an error with its cause but not what hangs on it', () => {
  const lines = watchLog('json')
  const cause = Object.assign(new Error('refused'), { code: 'ECONNREFUSED', request: { key: 'hunter2' } })
  log.error('It failed', {
    run: 7,
    stage: 'probe',
    level: 'debug',
    size: 1n,
    error: new AssayError('No', { cause }),
  })
  expect(recordsIn(lines)).toEqual([
    {
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      level: 'error',
      message: 'It failed',
      run: 7,
      stage: 'probe',
      size: '1',
      error: {
        name: 'AssayError',
        message: 'No',
        cause: {
          name: 'Error',
          message: 'refused',
          code: 'ECONNREFUSED',
          stack: expect.arrayContaining([expect.stringContaining('log.test.ts')]),
        },
      },
    },
  ])
})

it('gives people the message, a stack only for a fault of ours, and nothing routine', () => {
  const lines = watchLog('text')
  log.warn('It failed', { run: 7, error: new Error('why') })
  log.error('It failed', { error: new AssayError('why') })
  log.error('It failed', { error: new Error('why') })
  log.routine('A stage began')
  log.debug('A request')
  expect(lines).toEqual([
    'It failed: why',
    'It failed: why',
    expect.stringMatching(/^It failed: why\n {4}at /),
  ])
})

it('leaves out what is below the level', () => {
  const lines = watchLog('json', 'warn')
  log.info('no')
  log.routine('no')
  log.routine('yes', { error: 'a problem' })
  expect(recordsIn(lines)).toMatchObject([{ level: 'warn', message: 'yes' }])
})

it.each(['text', 'json'] as const)(
  "keeps a stranger's words to one short, printable line in %s",
  (format) => {
    const lines = watchLog(format)
    const words = `a\n{"level":"error"}\x1b[2J\u202e\0\n    at forged (x.js)${'b'.repeat(100_000)}`
    const error = new Error(words)
    error.cause = error
    log.warn(words, { source: words, error })
    expect(lines).toHaveLength(1)
    expect(lines[0]).not.toMatch(/[\p{Cc}\u202e]|\\u001b|\\n|"at forged/u)
    expect(lines[0].length).toBeLessThan(30_000)
  },
)

it("hides the settings' secrets wherever they turn up", () => {
  const env = {
    DATABASE_URL: 'postgresql://assay:s3cret%2Fword@db.test/assay',
    ASSAY_BASE_RPC_URLS: 'https://one.test/v2/KEY-IN-A-PATH, https://two.test/?k=KEY-IN-A-QUERY',
    ASSAY_GITHUB_TOKEN: 'ghp_0123456789',
    INNGEST_SIGNING_KEY_FALLBACK: 'abababababab',
    https_proxy: 'me:proxy-password@proxy.test:3128',
    ASSAY_URL: 'https://ratings.test',
  }
  const secrets =
    's3cret/word s3cret%2Fword KEY-IN-A-PATH KEY-IN-A-QUERY ghp_0123456789 abababababab proxy-password'
  expect(withoutSecrets(`${secrets} https://ratings.test one.test`, env)).toBe(
    `${'[hidden] '.repeat(7)}https://ratings.test one.test`,
  )
})

it.each([
  ['to postgresql://a:p@ss@db/x failed', 'to postgresql://[hidden]@db/x failed'],
  ['GET https://a.test/?page=2&api-key=abc failed', 'GET https://a.test/?page=2&api-key=[hidden] failed'],
  ["{ cookie: 'assay_session=abc; b=c' }", "{ cookie: '[hidden]' }"],
  ['Authorization: Basic YWJj', 'Authorization: [hidden]'],
  [`sent Bearer ${'a'.repeat(43)} twice`, 'sent Bearer [hidden] twice'],
  ['with whsec_c2VjcmV0c2VjcmV0', 'with whsec_[hidden]'],
  ['https://a.test/@scope/name, mailto:me@a.test', 'https://a.test/@scope/name, mailto:me@a.test'],
])('hides a secret by its place in %s', (text, shown) => {
  expect(loggable(text)).toBe(shown)
})
