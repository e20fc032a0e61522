import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { examinedPages } from './examine'

test('the other tests have examined every page of the site', () => {
  const routes = readdirSync('app', { recursive: true })
    .filter((file) => /(^|\/)page\.tsx$/.test(file))
    .map((file) => `/${file}`.replace(/\/page\.tsx$/, '') || '/')
  // As in Next.js, a fixed name wins over a parameter.
  const routeOf = (path) =>
    routes.find((route) => route === path) ??
    routes.find((route) => new RegExp(`^${route.replace(/\[\w+\]/g, '[^/]+')}$`).test(path))
  const examined = readFileSync(examinedPages(), 'utf8').split('\n').map(routeOf)
  expect(routes.length).toBeGreaterThan(0)
  expect(routes.filter((route) => !examined.includes(route))).toEqual([])
})
