import { expect, test } from '@playwright/test'
import { WIDE } from './examine'
import { castOf } from './visitor'

const cast = castOf({ buyer: WIDE })
const ROUTE = 'http://api.tickerloom.test/v2/dividends'

test('a buyer pastes a 402, and sees which of its options would pay a stranger', async () => {
  const { buyer } = cast
  const { terms } = await buyer.read(`/check?url=${ROUTE}`)
  const decision = buyer.page.locator('#result h2').first()
  await buyer.open(`/check?url=${ROUTE}`)
  await expect(decision).toHaveText('Allow')

  await buyer.type('Quote (optional)', 'not a quote')
  await buyer.press('Check')
  await buyer.isTold('neither JSON nor')

  // Larger than any address could carry.
  const accepts = [
    terms[0],
    { ...terms[0], payTo: `0x${'e'.repeat(40)}`, extra: { note: 'x'.repeat(20_000) } },
  ]
  await buyer.type('Quote (optional)', btoa(JSON.stringify({ x402Version: 2, accepts })))
  await buyer.press('Check')
  await expect(decision).toHaveText('Deny')
  await expect(buyer.page.locator('#terms mark')).toHaveText(accepts[1].payTo)

  await buyer.follow('Reasons for option 1')
  await expect(decision).toHaveText('Allow')
})

test('the form needs no JavaScript', async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false })
  await page.goto('/check')
  await page.getByLabel('URL').fill('bullwhisper.test/signal')
  await page.getByLabel('Highest price').fill('0.01')
  await page.getByRole('button', { name: 'Check' }).click()
  await expect(page.locator('#result')).toContainText(/Deny.*allows \$0.01.*wallet of api.tickerloom.test/s)
  await page.close()
})
