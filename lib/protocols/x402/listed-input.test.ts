import { expect, it } from 'vitest'
import { fillRoute } from './listed-input'

it.each([
  ['/:from/to/{to}?on={day}', 'from=a&to=b&day=1', '/a/to/b?on=1', true],
  ['/:port', 'port=a/b?c', '/a%2Fb%3Fc', true],
  ['/agents/qrn:agent:7', 'agent=a', '/agents/qrn:agent:7', true],
  ['/:from/:to', 'from=a', '/a/:to', false],
  ['/ports/:port/admin', 'port=..', '/ports/:port/admin', false],
  ['/:a'.repeat(9), `a=${'x'.repeat(250)}`, '/:a'.repeat(9), false],
])('fills the route %s', (template, values, path, isFilled) => {
  const filled = fillRoute(new URL(template, 'https://svc.test'), values)
  expect([filled.url.href, filled.isFilled]).toEqual([`https://svc.test${path}`, isFilled])
})
