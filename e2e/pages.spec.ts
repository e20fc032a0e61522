import AxeBuilder from '@axe-core/playwright'
import { expect, test } from '@playwright/test'
import { EXCLUSIONS } from '../lib/protocols/reputation/policy'
import { walletOf } from './wallets'

const WALLET = 'a wallet'
const PAGES = [
  '/',
  '/?page=3',
  '/services/api.tidewatch.test',
  '/services/jobjackdaw.test',
  '/services/hashhutch.test/reputation',
  '/services/api.findwell.test/attest',
  '/organizations/folioflint.test',
  '/rankings',
  '/rankings?capability=validate_json',
  '/endpoints/1',
  WALLET,
  '/ecosystem',
  '/sources',
  '/methodology',
  '/submit',
]
const SCREENS = { 'wide and light': [1360, 'light'], 'at 375 px and dark': [375, 'dark'] }

for (const [name, [width, colorScheme]] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use({ viewport: { width, height: 900 }, colorScheme })

    for (const path of PAGES) {
      test(`${path} fits, is accessible, and says what it is and when it is from`, async ({ page }) => {
        const errors = []
        page.on('pageerror', (error) => errors.push(error.message))
        page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
        await page.goto(path === WALLET ? await walletOf(page.request, 'runrabbet.test') : path)
        await expect(page.getByRole('banner')).toContainText('Sandbox')
        await expect(page.getByText(/^Updated \d{4}-\d\d-\d\d/)).toBeVisible()
        const { violations } = await new AxeBuilder({ page }).analyze()
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([])
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width)
        expect(errors).toEqual([])
      })
    }
  })
}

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
  await expect(page.locator('#contact').getByRole('link')).toHaveAttribute(
    'href',
    'mailto:operator@assay.example',
  )
})
