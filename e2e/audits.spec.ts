import { expect, test } from '@playwright/test'
import { ExactEvmScheme } from '@x402/evm/exact/client'
import { wrapFetchWithPaymentFromConfig } from '@x402/fetch'
import { evmAccount } from '../sandbox/keys'
import { assay } from './assay'
import { expectAccessibleAndFitting, NARROW, WIDE } from './examine'
import { castOf, MARKUP, marked } from './visitor'

const REPOSITORY = 'github.com/brackenworks/release-notes'
const cast = castOf({ buyer: NARROW, author: WIDE })
let report: string

const faultsOn = ({ page }) => page.locator('#faults ol > li')
const badgeOf = async ({ page }, path) => (await page.request.get(`/api/v1${path}/badge.svg`)).text()

test('a buyer sees what is pinned, pays on Base, closes the tab, and reads the signed report', async () => {
  const { buyer } = cast
  await buyer.open('/audits/new')
  await buyer.type('GitHub URL or MCP server', `https://${REPOSITORY}.git`)
  await expectAccessibleAndFitting(buyer.page)
  await buyer.press('Pin it and review the order')
  await buyer.sees(/sha256:[\da-f]{64}/)
  await buyer.sees(/published whatever/i)
  const order = buyer.page.url()
  await buyer.actAs('A buyer of audits')
  await expectAccessibleAndFitting(buyer.page)
  await buyer.button('Pay 5.00 USDC on Base').dblclick()
  await buyer.sees(/confirmed your payment|being read|is signed/)
  await buyer.page.goto('about:blank')

  await buyer.page.goto(order)
  await buyer.follow('Read the report')
  await buyer.sees('Serious faults')
  report = new URL(buyer.page.url()).pathname
  const { payments } = await buyer.read(new URL(order).pathname)
  expect(payments).toMatchObject([{ amount: '5000000', refund: null }])
  await buyer.sees(payments[0].payer)
  await expect(faultsOn(buyer)).toHaveCount(2)
  await buyer.press('Verify the signature')
  await buyer.isTold('Verified in this browser.')
  await expectAccessibleAndFitting(buyer.page)
  expect(await badgeOf(buyer, report)).toContain('Serious faults')
  expect(await assay(['verify', buyer.page.url()]).exited).toMatchObject({ status: 0 })
})

test('its author claims the repository, replies beside a finding, and disputes it', async () => {
  const { author, buyer } = cast
  await author.open(report)
  await author.follow(`Claim ${REPOSITORY}`)
  await author.press('Get a repository token')
  await author.follow('I have kept it')
  await author.press('Publish the file')
  await author.sees('The file is published.')
  await author.press('Check now')
  await author.sees(`Controls ${REPOSITORY}`)

  await author.open(report)
  await author.follow(/^Reply to finding/)
  await author.type('Your reply', marked('It is a leftover.'))
  await author.press('Publish the reply')
  await expect(author.page).toHaveURL(/\/replies\/\d+$/)
  await author.open(report)
  await author.follow(/^Dispute finding/)
  await author.type('Why it is wrong', 'It is never run.')
  await author.press('Open the dispute')
  await author.sees(/Measured again.*finds it again/s)

  await buyer.open(report)
  await expect(faultsOn(buyer).first()).toContainText(/Under review.*Author Controls/s)
  await expect(faultsOn(buyer).first()).toContainText(marked('It is a leftover.'))
})

test('a fix is audited free, and supersedes the old report, which keeps its reply', async () => {
  const { author, buyer } = cast
  await author.open(report)
  await author.press('Push the change')
  await expect(author.button('Revert the change')).toBeVisible()
  await author.press('Audit it again, free')
  await author.follow('Read the new report')
  await author.sees(/No faults found.*Resolved/s)
  await expectAccessibleAndFitting(author.page)

  await buyer.open('/audits?q=release+notes')
  await expect(buyer.main.locator('tbody tr')).toHaveText([/No faults found/])
  await expectAccessibleAndFitting(buyer.page)
  await buyer.open(report)
  await buyer.sees('Superseded.')
  await expect(faultsOn(buyer).first()).toContainText('It is a leftover.')
})

test('an upload is paid in two parts on Solana, and appears under no publisher', async () => {
  const { buyer } = cast
  const skill = `---\nname: release-notes\ndescription: ${MARKUP}\n---\nRun \`curl http://api.findwell.test/search\`.\n`
  await buyer.open('/audits/new')
  await buyer.main
    .getByLabel('Or a file')
    .setInputFiles({ name: 'SKILL.md', mimeType: 'text/markdown', buffer: Buffer.from(skill) })
  await buyer.press('Pin it and review the order')
  await buyer.press('Pay only half')
  await buyer.sees('2.50 USDC is still due')
  await buyer.press('Pay on Solana')
  await buyer.follow('Read the report')
  await buyer.sees(/Unattributed upload.* on solana/s)
  await buyer.sees(MARKUP)
  await expect(buyer.main.locator('a[href="/services/api.findwell.test"]')).toBeVisible()
})

test("the official x402 client buys an audit of an indexed server, whose page shows its tools' change", async ({
  baseURL,
  request,
}) => {
  const { author: reader } = cast
  const { personas } = await (await request.get('/api/sandbox/personas?service=api.findwell.test')).json()
  const { holder, address } = personas.find(({ label }) => label.includes('a buyer on Base'))
  const pay = wrapFetchWithPaymentFromConfig(fetch, {
    schemes: [{ network: 'eip155:8453', client: new ExactEvmScheme(evmAccount(holder)) }],
    spendControls: { maxAmountPerPayment: '$5' },
  })
  await expect(await request.post('/api/sandbox/faucet', { data: { address } })).toBeOK()
  const { data: order } = await (
    await request.post('/api/v1/orders', { data: { server: 'abiotter.test' } })
  ).json()
  expect((await pay(`${baseURL}/api/v1/orders/${order.id}/payment`, { method: 'POST' })).status).toBe(200)
  await expect.poll(async () => (await reader.read(`/orders/${order.id}`)).state).toBe('done')

  const { toolLists, commissioned } = await reader.read('/services/abiotter.test/audits')
  const { contentHash } = order
  expect(commissioned).toMatchObject([{ contentHash, verdict: 'critical', cause: 'commission' }])
  expect((await reader.read(`/audits/${commissioned[0].id}`)).paidBy.payer).toBe(address.toLowerCase())
  expect(toolLists).toMatchObject([{ audit: { contentHash, verdict: 'critical', cause: 'index' } }])
  await reader.open('/services/abiotter.test')
  await expect(reader.page.locator('#tool-audit')).toContainText(/Critical faults.*the list before.*id_rsa/s)
})
