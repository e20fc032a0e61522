import { randomBytes } from 'node:crypto'
import { expect, test } from '@playwright/test'
import { ed25519Signer, kidOf } from '../lib/protocols/reputation/keys'
import { violationsOn } from './examine'
import { installWallet } from './test-wallet'

const stat = (page, label) =>
  page.locator('#reputation-score').getByRole('link', { name: new RegExp(`^${label}`, 'i') })
const verify = (page) => page.getByRole('button', { name: 'Verify the signature' }).click()

async function reportOf(request, subject, capability) {
  return (await request.get(`/api/v1/services/${subject}/reputation?capability=${capability}`)).json()
}

test('a service page shows the signed bound with its sample and its parties, and verifies it', async ({
  page,
  request,
}) => {
  const { report, bureau_kid } = await reportOf(request, 'hashhutch.test', 'count_words')
  await page.goto('/services/hashhutch.test')
  await expect(page.locator('#reputation-state')).toContainText('Rated for count_words')
  const figureOf = async (label) =>
    Number.parseFloat(await stat(page, label).locator('span').nth(1).innerText())
  expect(await figureOf('Lower bound')).toBeCloseTo(report.quality.lcb, 2)
  expect(Math.abs((await figureOf('Effective sample')) - report.quality.n_eff)).toBeLessThan(0.11)
  expect(await figureOf('Attester anchors')).toBe(report.evidence.attester_anchors)
  expect(await figureOf('Top anchor share')).toBeCloseTo(report.evidence.top_anchor_share * 100, 1)
  await page.getByText('The rest of the report').click()
  await expect(page.locator('#reputation-history')).toContainText(/Enrolled\d{4}-/)

  await verify(page)
  // The tests open the site by another address than the one that its reports name.
  await expect(page.locator('#reputation-proof')).toContainText(
    new RegExp(
      `Verified in this browser.*key ${bureau_kid}.*127\\.0\\.0\\.1.*names the bureau ${report.bureau}`,
    ),
  )
  for (const name of ['The signed JSON', 'the public excerpt', 'this history'])
    await expect(await request.get(await page.getByRole('link', { name }).getAttribute('href'))).toBeOK()
})

test('verification fails for a swapped key set, for no key set and for an expired report', async ({
  page,
  request,
}) => {
  const keySet = await (await request.get('/api/bureau-key')).json()
  const { key } = ed25519Signer(randomBytes(32))
  const proof = page.locator('#reputation-proof')
  await page.goto('/services/hashhutch.test/reputation', { waitUntil: 'networkidle' })
  for (const [json, reason] of [
    [
      { ...keySet, key_set: [{ ...keySet.key_set[0], key, kid: kidOf(key) }] },
      'Not verified: the key is not in the pinned key set',
    ],
    [{ ...keySet, key_set: null }, 'Nothing was checked'],
  ]) {
    await page.route('/api/bureau-key', (route) => route.fulfill({ json }), { times: 1 })
    await verify(page)
    await expect(proof).toContainText(reason)
  }
  await page.clock.setFixedTime(Date.now() + 2 * 3_600_000)
  await verify(page)
  await expect(proof).toContainText('the report has expired. Reload the page')
})

test('each state says what it is, and shows no more than it may', async ({ page }) => {
  const open = (subject) => page.goto(`/services/${subject}/reputation`)
  await open('walletwick.test')
  await expect(page.locator('#reputation-state')).toContainText('Unproven')
  await expect(stat(page, 'Lower bound')).toContainText('—')
  await expect(stat(page, 'Effective sample')).toContainText('0.0 of 20')
  await expect(page.locator('#reputation-evidence')).toContainText(/Excluded: self-dealing[1-9]/)

  await open('schemashrew.test')
  await expect(page.locator('#reputation-state')).toContainText(/cooling off.*takes effect on \d{4}-/)
  await open('regexrook.test')
  await expect(page.locator('#reputation-history')).toContainText(/Enrolled.*Asked to withdraw.*Rejoined/)
  await open('docdipper.test')
  await expect(page.locator('#reputation-candor')).toContainText(
    /Decline rate[1-9].*Refusals in 90 days[1-9].*no fault.*caller anchor/,
  )
  await open('labs.folioflint.test')
  await expect(page.getByRole('main')).toContainText('No source lists this agent')

  await open('metamagpie.test')
  await expect(page.locator('#reputation-state')).toContainText(/Unenrolled.*How to enrol/)
  await expect(page.locator('#reputation-score, a[href$="/attest"]')).toHaveCount(0)
  await expect(page.locator('#reputation-sender')).toContainText(
    /\d stops.*volume: 3 refusers, the largest with \d/,
  )
  await open('feedferret.test')
  await expect(page.locator('#reputation-sender')).toContainText('not a clean record')
})

test('a buyer attests with the wallet that paid, after first refusing to sign', async ({ page, request }) => {
  const attesters = async () =>
    (await reportOf(request, 'api.findwell.test', 'web_search')).report.evidence.attester_anchors
  const before = await attesters()
  const wallet = await installWallet(page, 'regular#12')
  const origins = new Set()
  page.on('request', (sent) => origins.add(new URL(sent.url()).origin))
  await page.setViewportSize({ width: 375, height: 900 })
  await page.goto('/services/api.findwell.test/reputation')
  await page.getByRole('link', { name: /Attest how it went/ }).click()
  await page.getByRole('button', { name: 'Connect Test Wallet' }).click()
  const payments = page.getByRole('group', { name: 'The payment' }).getByRole('radio', { disabled: false })
  await payments.first().check()
  await page.getByLabel('What you paid for').selectOption('web_search')
  await page.getByLabel('It failed, and said so').check()
  await page.getByLabel('Note').fill('It timed out <b>twice</b>.')
  const send = page.getByRole('button', { name: 'Sign and send' })

  wallet.isRefusing = true
  await send.click()
  await expect(
    page.getByText('The request to sign was refused in the wallet. Nothing was sent.'),
  ).toBeVisible()
  await expect(page.getByLabel('Note')).toHaveValue('It timed out <b>twice</b>.')
  await expect(page).toHaveTitle(/\S/)
  expect(await violationsOn(page)).toEqual([])
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375)

  wallet.isRefusing = false
  await send.evaluate((button) => [button.click(), button.click()])
  await expect(page.getByText('Recorded and scored.')).toBeVisible()
  expect(wallet.signatures).toBe(1)
  expect(await attesters()).toBe(before + 1)

  await payments.nth(1).check()
  await send.click()
  await expect(page.getByRole('main')).toContainText(/Recorded, and not scored.*already has a scored verdict/)
  expect([...origins]).toEqual([process.env.E2E_URL])
})

test('attesting offers the sandbox wallet, and says when the agent takes no verdicts', async ({ page }) => {
  await page.goto('/services/api.findwell.test/attest')
  await expect(page.getByRole('main')).toContainText('paid on Solana, attest by API')
  await page.getByLabel('Act as').selectOption({ label: 'regular#14, a buyer on Base' })
  await page.getByRole('button', { name: 'Connect Sandbox wallet' }).click()
  const payments = page.getByRole('group', { name: 'The payment' }).getByRole('radio', { disabled: false })
  await expect(payments.first()).toBeVisible()
  await page.goto('/services/api.pixelplover.test/attest')
  await expect(page.getByText('It has not enrolled')).toBeVisible()
})

test('a ranking is by lower bound, with the unproven unranked below the rated', async ({ page }) => {
  await page.goto('/')
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Reputation' }).click()
  await page.getByRole('link', { name: 'count_words' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Reputation for count_words')
  await expect(page.getByRole('main')).toContainText('as of the latest run')
  const rated = page.locator('tbody tr', { has: page.getByText('Rated', { exact: true }) })
  const bounds = (await rated.locator('td:first-of-type').allInnerTexts()).map(Number)
  expect(bounds).toEqual(bounds.toSorted((one, other) => other - one))
  await expect(rated.last()).toContainText(`${bounds.length}gistgodwit.test`)
  const rest = (await page.locator('tbody tr').allTextContents()).slice(bounds.length)
  expect(rest.length).toBeGreaterThan(0)
  for (const row of rest) expect(row).toMatch(/unranked.*Unproven—.*of 20/)
})

test('an organization lists every member, pools no score, and verifies', async ({ page }) => {
  await page.goto('/services/api.folioflint.test/reputation')
  await page.getByRole('link', { name: 'Every agent of folioflint.test' }).click()
  await expect(page.getByText('There is no pooled score.')).toBeVisible()
  for (const member of [
    'api.folioflint.testRated',
    'bulk.folioflint.testUnproven',
    'labs.folioflint.testUnproven',
  ])
    await expect(page.locator('#members')).toContainText(member)
  await verify(page)
  await expect(page.getByText('Verified in this browser.')).toBeVisible()
})

test('a mistaken address gets a reason or a 404', async ({ request }) => {
  for (const [path, status, text = 'Nothing is at this address'] of [
    ['/services/nobody.test/reputation', 404],
    ['/services/a%00b/reputation', 404],
    ['/services/a%00b/attest', 404],
    ['/organizations/a%00b', 404],
    ['/services/HashHutch.test/reputation?capability=juggling', 200, 'never declared this capability'],
    ['/services/hashhutch.test/reputation?capability=%00', 200, 'must be printable'],
    ['/organizations/api.folioflint.test', 200, 'The agents of folioflint.test'],
    ['/organizations/folioflint.test?page=9', 200, 'past the last page'],
    ['/rankings?capability=juggling', 200, 'No enrolled agent had this capability'],
  ]) {
    const response = await request.get(path)
    expect([response.status(), (await response.text()).includes(text)], path).toEqual([status, true])
  }
})

test.describe('a visitor with an address of its own', () => {
  test.use({ extraHTTPHeaders: { 'x-forwarded-for': '192.0.2.1' } })

  test('has one allowance for pages and the API, and keeps the rest of a page when it is spent', async ({
    page,
    request,
  }) => {
    const answers = await Promise.all(
      Array.from({ length: 61 }, () => request.get('/api/v1/organizations/nobody.test/reputation')),
    )
    expect(new Set(answers.map((answer) => answer.status()))).toEqual(new Set([404, 429]))
    // An address that no other test asks for, since a page rendered for another visitor costs no allowance.
    await page.goto('/services/hashhutch.test?unshared')
    await expect(page.locator('#reputation')).toContainText(
      /allowance of reports is spent.*Try again in \d+ s/,
    )
    await expect(page.locator('#endpoints')).toBeVisible()
  })
})
