import { expect, it } from 'vitest'
import { DAY_MS } from '@/lib/core/time'
import { Site } from '@/test/database-site'
import { watchLog } from '@/test/logs'
import { operatorAccess } from './access'
import { changeOperatorSession } from './session'

const TOKEN = 'ab'.repeat(16)

it("opens the operator's page to the token and to reviewers, and to all only in a sandbox with no token", async () => {
  const site = await Site.open()
  const lines = watchLog('json')
  const as = (mode, operatorToken) => ({
    ...site.bureau,
    now: site.bureau.now,
    config: { ...site.bureau.config, mode, operatorToken },
  })
  const live = as('live', TOKEN)
  const send = (body, headers = {}) =>
    changeOperatorSession(live, new Request(live.config.publicUrl, { method: 'POST', body, headers }), {})
  const cookieOf = async (body) => (await send(body)).headers.get('set-cookie')
  const pass = await cookieOf(`token=${TOKEN}`)
  const cookie = pass.split(';')[0]
  const visitors = {
    stranger: {},
    user: { authorization: `Bearer ${(await site.user()).token}` },
    reviewer: { authorization: `Bearer ${(await site.reviewer('Ada')).token}` },
    bearer: { authorization: `Bearer ${TOKEN}` },
    browser: { cookie },
    forger: { cookie: cookie.replace(/=\d/, '=9') },
  }
  const admitted = async (bureau) => {
    const access = await Promise.all(
      Object.values(visitors).map((headers) => operatorAccess(bureau, new Headers(headers))),
    )
    return Object.keys(visitors).filter((_, index) => access[index])
  }
  expect(await admitted(live)).toEqual(['reviewer', 'bearer', 'browser'])
  expect(await admitted(as('live', null))).toEqual(['reviewer'])
  expect(await admitted(as('live', 'cd'.repeat(16)))).toEqual(['reviewer'])
  expect(await admitted(as('sandbox', TOKEN))).toEqual(['bearer', 'browser'])
  expect(await admitted(as('sandbox', null))).toEqual(Object.keys(visitors))

  expect(pass).not.toContain(TOKEN)
  expect(await cookieOf('token=a-wrong-guess')).toBeNull()
  expect(lines).toEqual([expect.not.stringContaining('a-wrong-guess')])
  expect(await cookieOf('')).toContain('Max-Age=0')
  await expect(send(`token=${TOKEN}`, { origin: 'https://elsewhere.test' })).rejects.toMatchObject({
    status: 403,
  })
  site.bureau.wait({ ms: 15 * DAY_MS })
  expect(await admitted(live)).toEqual(['bearer'])
})
