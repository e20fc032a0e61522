import { expect, test } from '@playwright/test'
import { errorsOf } from './examine'

const [FINDWELL, TIDEWATCH, CLOSED] = ['api.findwell.test', 'api.tidewatch.test', 'jobjackdaw.test']

test('with no scripts, a buyer builds a comparison, reads who leads and who is tied, and changes its window', async ({
  browser,
}) => {
  const page = await browser.newPage({ javaScriptEnabled: false })
  const find = async (text) => {
    await page.getByLabel('Add a service').fill(text)
    await page.getByRole('button', { name: 'Find' }).click()
  }
  const figuresOf = (measure) => page.locator(`[data-measure=${measure}] tr:nth-child(2) td`)

  await page.goto('/compare?services=API.Findwell.test&services=nobody.test')
  await expect(page.getByRole('list', { name: 'Left out' })).toContainText(
    'No service has the id “nobody.test”',
  )
  await find('tide tables')
  await page.getByRole('link', { name: `Add ${TIDEWATCH}` }).click()
  await expect(page.locator('#summary')).toContainText(/Both are Reliable.*statistically tied on.*uptime/)
  await expect(figuresOf('price')).toHaveText([/^\$0\.005a call/, /^\$0\.002Leads/])

  await find(`http://${CLOSED}/any/page`)
  await expect(figuresOf('uptime')).toHaveText([/Tied/, /Tied/, 'not measured'])
  await page.getByRole('link', { name: '7 days' }).click()
  await page.getByRole('link', { name: `Remove ${FINDWELL}` }).click()
  await expect(page).toHaveURL(`/compare?services=${TIDEWATCH}%2C${CLOSED}&window=7d`)
  const chart = page.locator('#trends figure', { hasText: 'Lowest price' })
  await expect(chart.getByRole('img')).toBeVisible()
  await expect(chart.locator('tbody tr')).toHaveText(Array(7).fill(/\$0\.002—$/))
  await page.close()
})

test("a service's charts fetch another window in place, and say when they cannot", async ({ page }) => {
  const errors = errorsOf(page, { mayBeRefused: true })
  const trends = page.locator('#trends')
  const days = trends.locator('figure', { hasText: 'Payers by standing' }).locator('tbody tr')
  await page.goto(`/services/${FINDWELL}`)
  await expect(trends.locator('.recharts-line-curve').first()).toBeAttached()
  await expect(page.getByRole('main').getByRole('link', { name: 'Check before paying' })).toHaveAttribute(
    'href',
    /^\/check\?url=http/,
  )
  await expect(page.locator('#alternatives a[href^="/compare?services="]').first()).toBeVisible()
  await expect(page.locator('link[type="application/atom+xml"]')).toHaveAttribute('href', /feed\.atom$/)
  const missing = await page
    .locator('nav[aria-label="On this page"] a')
    .evaluateAll((links) => links.filter(({ hash }) => !document.querySelector(hash)).map(({ hash }) => hash))
  expect(missing).toEqual([])

  const held = new Promise((hold) => page.route('**/trends?window=7d', hold, { times: 1 }))
  await trends.getByRole('link', { name: '7 days' }).click()
  await expect(trends).toContainText('Loading that window')
  await (await held).fulfill({ status: 429, json: { detail: 'Too many requests.' } })
  await expect(trends.getByRole('alert')).toContainText('Too many requests.')
  await trends.getByRole('button', { name: 'Try again' }).click()
  await expect(days).toHaveCount(7)
  await expect(page).toHaveURL(`/services/${FINDWELL}?window=7d#trends`)

  await page.goBack()
  await expect(days.nth(7)).toBeAttached()
  expect(errors).toEqual([])
})
