import { expect, test } from '@playwright/test'
import { errorsOf, expectAccessibleAndFitting } from './examine'

test("a newcomer follows the sandbox's banner to the latest run's stages", async ({ page, request }) => {
  const errors = errorsOf(page)
  const health = await (await request.get('/api/health')).json()
  expect(health).toMatchObject({ status: 'ok', stale: false, lostShards: 0 })

  await page.goto('/submit')
  await page.getByRole('banner').getByRole('link', { name: 'Watch the runs' }).click()
  await expect(page.getByRole('main')).toContainText(`Assay ${health.version}`)
  await expect(page.locator('#sources').getByRole('row', { name: /^virtuals/ })).toContainText('Read')

  await page
    .locator('#runs')
    .getByRole('row', { name: /Published/ })
    .first()
    .getByRole('link')
    .click()
  await expect(page.locator('#stages').getByRole('row', { name: /^Probe Done/ })).toContainText(/\d m?s$/)
  await expectAccessibleAndFitting(page)
  expect(errors).toEqual([])
})
