import { expect, test } from '@playwright/test'
import { EXCLUSIONS } from '../lib/protocols/reputation/policy'
import { walletOf } from './api-data'
import { errorsOf, expectAccessibleAndFitting } from './examine'

const WALLET = 'a wallet'
const PAGES = [
  '/',
  '/?q=wether+forecast',
  '/tiers',
  '/lists',
  '/lists/cheapest-reliable',
  '/compare?services=api.tidewatch.test,api.findwell.test,jobjackdaw.test,paperheron.test',
  '/check',
  '/services/api.tidewatch.test',
  '/services/jobjackdaw.test',
  '/services/api.findwell.test/evidence',
  '/agentrank?minCoverage=0.6',
  '/services/hashhutch.test/reputation',
  '/services/api.findwell.test/attest',
  '/organizations/folioflint.test',
  '/rankings',
  '/rankings?capability=validate_json',
  '/endpoints/1',
  WALLET,
  '/ecosystem',
  '/sources',
  '/operator',
  '/methodology',
  '/submit',
  '/dashboard/webhooks',
  '/docs/api',
  '/docs/api/check',
  '/docs/api/types/Service',
  '/docs/mcp',
]

/** Words that only wagmi's, viem's and the Wallet Standard's code has. */
const WALLET_CODE = /eip6963:|wallet-standard:|viem@|wagmi\/core@/

/** Opens a page, and says whether its scripts have any wallet code. */
async function loadsWalletCode(page, path) {
  const scripts = []
  page.on('response', (reply) => reply.request().resourceType() === 'script' && scripts.push(reply.text()))
  await page.goto(path, { waitUntil: 'networkidle' })
  expect(scripts.length).toBeGreaterThan(0)
  return (await Promise.all(scripts)).some((script) => WALLET_CODE.test(script))
}

for (const path of PAGES) {
  test(`${path} fits, is accessible, says what it is and when it is from, and loads no wallet that it does not use`, async ({
    page,
  }) => {
    const errors = errorsOf(page)
    const address = path === WALLET ? await walletOf(page.request, 'runrabbet.test') : path
    expect(await loadsWalletCode(page, address)).toBe(path.endsWith('/attest'))
    await expect(page.getByRole('banner')).toContainText('Sandbox')
    await expect(page.getByText(/^Updated \d{4}-\d\d-\d\d/)).toBeVisible()
    await expect(page.getByRole('navigation', { name: 'Main' }).locator('[aria-current=true]')).toHaveCount(1)
    await expectAccessibleAndFitting(page)
    expect(errors).toEqual([])
  })
}

test('a slow page is shown to be on its way', async ({ page }) => {
  await page.goto('/submit', { waitUntil: 'networkidle' })
  const asked = new Promise((resolve) => page.route('/corrections*', resolve))
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Corrections' }).click()
  await expect(page.getByRole('progressbar')).toBeVisible()
  await (await asked).continue()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Corrections')
  await expect(page.getByRole('progressbar')).toHaveCount(0)
})

test('the methodology has every signal that scores, the category shares and a contact link', async ({
  page,
  request,
}) => {
  const { data } = await (await request.get('/api/v1/services/api.tidewatch.test')).json()
  await page.goto('/methodology')
  for (const { id, max } of data.trust.parts.flatMap(({ signals }) => signals)) {
    await expect(page.locator(`#signal-${id}`)).toContainText(new RegExp(`up to ${max}.*It cannot tell`, 's'))
  }
  for (const { tier, requirement } of data.checklist)
    await expect(page.locator(`#tier-${tier}`)).toContainText(requirement)

  const { endpoints } = await (await request.get('/data.json')).json()
  const inherited = endpoints.filter((endpoint) => endpoint.categoryInherited).length
  await expect(page.locator('#categories')).toContainText(
    new RegExp(`Inherited[\\d.]+%${inherited} endpoints?Unclassified`),
  )
  for (const { rule } of (await (await request.get('/api/v1/ecosystem')).json()).data.networks[0].excluded)
    await expect(page.locator(`#exclusion-${rule}`)).toBeVisible()
  for (const reason of Object.values(EXCLUSIONS))
    await expect(page.locator('#bureau-exclusions')).toContainText(reason)
  await expect(page.locator('#bureau-checks a[href="mailto:operator@assay.example"]')).toBeVisible()
  await expect(page.locator('#withheld')).toContainText('Cumulative payment totals')
  await expect(page.locator('#contact').getByRole('link', { name: 'operator' })).toHaveAttribute(
    'href',
    'mailto:operator@assay.example',
  )
})

test('markup that got into a page would run no script and reach no other site', async ({ page }) => {
  const policies = []
  await page.route('/submit', async (route) => {
    const response = await route.fetch()
    policies.push(response.headers()['content-security-policy'])
    const planted =
      '<script>window.ran = 1</script><img src="//127.0.0.1:1/x" onerror="window.ran = 2"></body>'
    await route.fulfill({ response, body: (await response.text()).replace('</body>', planted) })
  })
  const errors = errorsOf(page)
  await page.goto('/submit')
  expect(await page.evaluate(() => window.ran)).toBeUndefined()
  expect(errors.join()).toMatch(/script-src.*default-src|default-src.*script-src/s)
  await page.reload()
  expect(policies[0]).toMatch(/script-src 'nonce-[^']+' 'strict-dynamic';.*frame-ancestors 'none'/)
  expect(policies[1]).not.toBe(policies[0])
})
