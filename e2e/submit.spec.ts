import { expect, test } from '@playwright/test'
import { assay } from './assay'
import { reserveNextRun } from './next-run'

reserveNextRun(1)

test('a submitted URL is tried at once, and rated by the next run', async ({ page }) => {
  await page.goto('/submit')
  await page.getByLabel('A2A').check()
  await page.getByLabel('Address').fill(' unlisted-agent.test ')
  await page.getByRole('button', { name: 'Submit' }).click()
  await expect(page.getByText(/Trial probe/)).toContainText('confirmed')
  await page.getByRole('link', { name: 'The page of unlisted-agent.test' }).click()
  await expect(page.getByText('Listed, and not rated yet')).toBeVisible()

  // A second process joins the site's database, and must leave it running.
  const { status, stdout } = await assay(['run'], { ASSAY_DATA_DIR: process.env.E2E_DATA_DIR }).exited
  expect(stdout).toMatch(/submissions +ok +1 listing/)
  expect(status).toBe(0)
  await page.getByRole('button', { name: 'Show newer ratings' }).click()
  await expect(page.getByRole('link', { name: /^Tier .* rank/ })).toContainText('Live')
  await expect(page.getByRole('link', { name: /^Uptime 100%/ })).toContainText('1 of 1')
})

test('a refused address is explained, and stays in the form', async ({ page }) => {
  await page.goto('/submit')
  await page.getByLabel('Address').fill('http://localhost/mcp')
  await page.getByRole('button', { name: 'Submit' }).click()
  await expect(page.getByText('The sandbox contacts only its own hosts')).toBeVisible()
  await expect(page.getByLabel('Address')).toHaveValue('http://localhost/mcp')
})
