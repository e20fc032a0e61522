import { expect, test } from '@playwright/test'
import { walletOf } from './api-data'

const row = (scope, name) => scope.getByRole('row', { name: new RegExp(`^${name}`) })
const cells = (scope, name) => row(scope, name).getByRole('cell')

test("a service's funnel agrees with the API and data.json, and leads to its payers", async ({
  page,
  request,
}) => {
  const { data } = await (await request.get('/api/v1/services/api.findwell.test')).json()
  const [{ funnel, wallets }] = data.demand
  const snapshot = await (await request.get('/data.json')).json()
  expect(snapshot.wallets.find(({ address }) => address === wallets[0].address)).toMatchObject(funnel)

  await page.goto('/services/api.findwell.test')
  const demand = page.locator('#demand-base')
  await expect(cells(demand, 'Independent').nth(2)).toHaveText(String(funnel.independent.payers))
  await expect(demand).toContainText(/Concentrated.*changes no score.*Signed for/s)
  await expect(demand.locator('.recharts-bar-rectangle path').first()).toBeVisible()
  await expect(page.locator('#identities')).toContainText('Proven both ways')

  await cells(demand, 'x402 payments').getByRole('link').click()
  await expect(page.locator('#payers tbody th')).toHaveCount(funnel.payments.payers)
  await page.locator('#payers tbody th a').nth(1).click()
  await expect(page.locator('#paid')).toContainText(/standing is [01]\.\d\d.*api\.findwell\.test/s)
})

test('an exclusion leads to its path, its transactions and its rule, and a loop is drawn coming round', async ({
  page,
}) => {
  await page.goto('/services/runrabbet.test')
  await cells(page.locator('#demand-base'), 'Circular').getByRole('link').click()
  await expect(page).toHaveURL(/\/wallets\/base\/0x[0-9a-f]{40}\?rule=loop#payers/)
  await expect(page.locator('#graph').getByRole('img')).toHaveAccessibleName(
    /from this wallet through 4 hops/,
  )

  const exclusion = page.locator('#payers details')
  await exclusion.getByText(/^Circular/).click()
  await expect(exclusion.locator('ol li')).toHaveCount(5)
  await expect(exclusion).toContainText(/Shown by0x[0-9a-f]{64}/)
  // The sandbox's transactions are in no explorer.
  await expect(page.locator('main a[href^="http"]')).toHaveCount(0)
  await exclusion.getByRole('link', { name: 'At least as much' }).click()
  await expect(page.locator('#exclusion-loop')).toBeInViewport()
})

test('demand that is not credited has no figures, and a rotating wallet gives only lower bounds', async ({
  page,
}) => {
  const demand = page.locator('#demand-base')
  for (const [service, reason] of [
    ['bullwhisper.test', 'Credited elsewhere'],
    ['whalewicket.test', 'credited to none of them'],
  ]) {
    await page.goto(`/services/${service}`)
    await expect(demand).toContainText(reason)
    await expect(row(demand, 'USDC transfers')).toHaveCount(0)
  }
  await page.goto('/services/keykestrel.test')
  await expect(demand).toContainText('a new wallet with each quote')
  await expect(cells(demand, 'USDC transfers').first()).toHaveText(/^at least [1-9]/)
})

test('a wallet has one page however it is spelt, and a bad address says what is wrong', async ({
  page,
  request,
}) => {
  const address = (await walletOf(request, 'walletwick.test')).split('/').at(-1)
  await page.goto(`/wallets/eip155:8453/0x${address.slice(2).toUpperCase()}`)
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(address)
  for (const [path, problem] of [
    ['/wallets/base/0x12%25', '40 hexadecimal digits'],
    [`/wallets/polygon/${address}`, 'must be base or solana'],
    [`/wallets/base/0x${'0'.repeat(40)}`, 'no record of this wallet'],
  ]) {
    expect((await page.goto(path)).status()).toBe(404)
    await expect(page.getByRole('main')).toContainText(problem)
  }
})

test('the ecosystem page counts each wallet once, and names what was left unprobed', async ({
  page,
  request,
}) => {
  const { wallets, run } = await (await request.get('/data.json')).json()
  const onBase = wallets.filter(({ network }) => network === 'eip155:8453')
  await page.goto('/')
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Data' }).click()
  await expect(cells(page.locator('#demand-base'), 'USDC transfers').first()).toHaveText(
    String(onBase.reduce((total, { transfers }) => total + transfers.count, 0)),
  )
  await expect(page.locator('#demand-base')).toContainText(/Top sender to one wallet.*voicevireo\.test/s)
  await expect(page.locator('#robots li')).toHaveCount(run.robotsBlockedHosts)
  await expect(page.locator('#robots')).toContainText('jobjackdaw.test')
  await expect(page.locator('#prices')).toContainText(/[1-9]\d* of \d+ paid endpoints/)
  await expect(row(page.locator('#sources'), 'USDC on Solana')).toContainText('only against a stand-in')
})
