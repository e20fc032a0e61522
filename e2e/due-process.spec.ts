import { expect, test } from '@playwright/test'
import { walletOf } from './api-data'
import { assay } from './assay'
import { expectAccessibleAndFitting, NARROW, WIDE } from './examine'
import { reserveNextRun } from './next-run'
import { installWallet } from './test-wallet'
import { castOf, MARKUP, marked } from './visitor'

// The sandbox's first walk. Each step builds on the last, and the whole changes what other tests read.
const [FUNDER, SELLER] = ['chartchough.test', 'api.pixelplover.test']
const cast = castOf({ holder: NARROW, owner: WIDE, first: WIDE, second: NARROW, buyer: NARROW, other: WIDE })
let claimPage: string
let casePage: string

reserveNextRun(4)

async function extensionOf({ page }, service, label) {
  const { personas } = await (await page.request.get(`/api/sandbox/personas?service=${service}`)).json()
  return installWallet(page, personas.find((persona) => persona.label.includes(label)).holder)
}

async function rule(reviewer, name, outcome) {
  await reviewer.open('/queue')
  await reviewer.follow('sign in')
  await reviewer.signInAs(name)
  await reviewer.sees(`You rule as ${name}`)
  await expectAccessibleAndFitting(reviewer.page)
  await reviewer.main.locator(`a[href="${casePage}"]`).first().click()
  await reviewer.main.getByRole('radio', { name: outcome }).check()
  await reviewer.type('Your reasons', marked(`${name} finds so.`))
  await expectAccessibleAndFitting(reviewer.page)
  await reviewer.press('Publish the ruling')
}

test("a wallet extension claims the service that quotes it, and a stranger's is told why it cannot", async () => {
  const { holder, other } = cast
  await other.open(`/claim?service=${FUNDER}`)
  await other.actAs('A stranger')
  await other.press('Sign to claim')
  await other.isTold(/is not in the latest terms.*Sign with 0x/)

  const extension = await extensionOf(holder, FUNDER, 'its Base wallet')
  await holder.open('/claim')
  await expectAccessibleAndFitting(holder.page)
  await holder.type('Service', ` <HTTPS://${FUNDER.toUpperCase()}/some/route?a=1> `)
  await holder.press('Claim this service')
  await holder.press('Connect Test Wallet (EVM)')
  extension.isRefusing = true
  await holder.press('Sign to claim')
  await holder.isTold(/refused in the wallet/)
  extension.isRefusing = false
  await holder.button('Sign to claim').dblclick()
  await holder.sees(/The wallet is verified. Signed with 0x\w+, a wallet that the service quotes/)
  expect(extension.signatures).toBe(1)
  await expectAccessibleAndFitting(holder.page)

  await holder.open(`/dashboard/services/${FUNDER}`)
  await expect(holder.button('Re-test now')).toBeVisible()
  await expect(holder.button('Save the profile')).toHaveCount(0)
  await expectAccessibleAndFitting(holder.page)
})

for (const [service, label, kind, network] of [
  [SELLER, 'its Solana wallet', 'Solana', /^solana:/],
  ['patentpuffin.test', 'its smart wallet', 'EVM', /^eip155:8453$/],
]) {
  test(`${service} is claimed by ${label}`, async () => {
    const { other } = cast
    await other.open(`/claim?service=${service}`)
    const disconnect = other.button('Disconnect')
    if (await disconnect.isVisible()) await disconnect.click()
    await other.actAs(`${service}: ${label}`, kind)
    await other.press('Sign to claim')
    await other.sees('The wallet is verified.')
    expect((await other.read(`/services/${service}`)).claims).toMatchObject([
      { role: 'wallet_holder', state: 'verified', network: expect.stringMatching(network) },
    ])
  })
}

test('someone with no wallet proves a domain, and signs in again with their key', async () => {
  const { owner } = cast
  await owner.open(`/services/${SELLER}`)
  await owner.follow('Claim this service')
  await owner.press('Get a domain token')
  const key = await owner.main.getByText(/^assay_key_/).innerText()
  await owner.follow('I have kept it')
  await owner.press('Check now')
  await owner.sees('Not found.')
  claimPage = new URL(owner.page.url()).pathname
  await owner.button('Publish the record').first().click()
  await owner.sees('The record is published.')
  await owner.press('Check now')
  await owner.sees(`Controls ${SELLER}: published a token in DNS`)
  await expectAccessibleAndFitting(owner.page)

  await owner.open('/dashboard')
  await owner.press('Sign out')
  await owner.follow('Sign in')
  await owner.type('Account key', ` ${key}\t`)
  await expectAccessibleAndFitting(owner.page)
  await owner.press('Sign in with the key')
  await expect(owner.page).toHaveURL('/dashboard')
  await owner.sees(SELLER)
  await expectAccessibleAndFitting(owner.page)
})

test('an owner keeps a profile, re-tests and enrols, and none of it moves the rating', async () => {
  const { owner } = cast
  const before = await owner.read(`/services/${SELLER}`)
  await owner.open(`/dashboard/services/${SELLER}`)
  await owner.type('Display name', MARKUP)
  await owner.type('Description', marked('Pictures.'))
  await owner.type('Website', 'javascript:alert(1)')
  await owner.press('Save the profile')
  await owner.isTold(/website/i)
  await owner.type('Website', 'pixelplover.test/about')
  await owner.press('Save the profile')
  await owner.sees('Saved.')
  await owner.press('Re-test now')
  await owner.sees('Done. The results are below.')
  await owner.type('Capabilities', 'make_image')
  await owner.press('Enrol')
  await owner.sees('It is in the ledger.')
  await expectAccessibleAndFitting(owner.page)

  await owner.open(`/services/${SELLER}`)
  await expect(owner.page.locator('#declared')).toContainText(marked('Pictures.'))
  await expect(owner.page.locator('#claims')).toContainText(/Owner.*DNS.*Wallet holder/)
  const { trust, uptime, nights, declared } = await owner.read(`/services/${SELLER}`)
  expect({ trust, uptime, nights }).toEqual({
    trust: before.trust,
    uptime: before.uptime,
    nights: before.nights,
  })
  expect(declared.profile).toMatchObject({ displayName: MARKUP, website: 'https://pixelplover.test/about' })
})

test('an exclusion is disputed once, measured again, and marked as under review', async () => {
  const { holder } = cast
  await holder.open(await walletOf(holder.page.request, FUNDER))
  await holder.main
    .locator('summary', { hasText: /funded/i })
    .first()
    .click()
  await holder.follow('Dispute this exclusion')
  const tooLong = 'x'.repeat(4001)
  await holder.type('Why it is wrong', tooLong)
  await holder.press('Open the dispute')
  await holder.isTold('4,000')
  await holder.page.reload()
  await expect(holder.main.getByLabel('Why it is wrong')).toHaveValue(tooLong)
  await expectAccessibleAndFitting(holder.page)
  await holder.type('Why it is wrong', marked('It was a refund.'))
  await holder.button('Open the dispute').dblclick()
  await holder.sees(/Under review A ruling is due by .*Opened.*Wallet holder.*Measured again/)
  await holder.sees(marked('It was a refund.'))
  casePage = new URL(holder.page.url()).pathname
  expect(await holder.read(`/cases?subject=${FUNDER}`)).toHaveLength(1)

  await holder.open(`/services/${FUNDER}`)
  await expect(holder.main.locator(`a[href="${casePage}"]`).first()).toContainText('Under review')
})

test('one reviewer rejects it, and on appeal another upholds it', async () => {
  const { holder, first, second } = cast
  await rule(first, 'First reviewer', 'Reject')
  await first.sees('Ruling: rejected')

  await holder.open(casePage)
  await holder.sees(marked('First reviewer finds so.'))
  await expectAccessibleAndFitting(holder.page)
  await holder.type('Why the ruling is wrong', marked('Look again.'))
  await holder.press('Appeal')
  await holder.sees('On appeal')
  await first.open(casePage)
  await first.sees('This is not yours to rule on.')

  await rule(second, 'Second reviewer', 'Uphold')
  await second.sees(/The ruling is final.*Ruling on appeal: upheld/s)
  await second.follow('Corrections log')
  await second.sees(new RegExp(`${FUNDER}.*It awaits the next run`))
  await expectAccessibleAndFitting(second.page)
})

test('a buyer reviews and complains, and loses no words to a refused signature', async () => {
  const { buyer } = cast
  const extension = await extensionOf(buyer, SELLER, 'a buyer on Base')
  await buyer.open(`/services/${SELLER}`)
  await buyer.follow('Write a review')
  await buyer.press('Connect Test Wallet (EVM)')
  await buyer.press('Sign in with this wallet')
  await buyer.main.getByLabel('Stars').selectOption('2')
  await buyer.type('Your review', marked('Blurred.'))
  extension.isRefusing = true
  await buyer.press('Sign and publish')
  await buyer.isTold(/refused in the wallet/)
  await expectAccessibleAndFitting(buyer.page)
  extension.isRefusing = false
  await buyer.press('Sign and publish')
  await expect(buyer.page.locator('#reviews')).toContainText('2.0 of 5 stars, from 1 independent payer')
  await buyer.sees(marked('Blurred.'))

  await buyer.follow('Complain')
  await buyer.type('What went wrong', marked('No picture came.'))
  await expectAccessibleAndFitting(buyer.page)
  await buyer.press('File the complaint')
  await buyer.sees(/a complaint about.*Buyer Paid from/s)
  await buyer.open('/cases')
  await expectAccessibleAndFitting(buyer.page)
})

test('a reply stands beside the review with its proof, keeps its versions, and can be hidden', async () => {
  const { owner, buyer, first } = cast
  for (const [words, action] of [
    ['Sorry.', 'Publish the reply'],
    ['Mended.', 'Publish a new version'],
  ]) {
    await owner.open(`/services/${SELLER}`)
    await owner.follow(/^Reply to review/)
    await owner.type('Your reply', marked(words))
    if (words === 'Mended.') await expectAccessibleAndFitting(owner.page)
    await owner.press(action)
    await expect(owner.page).toHaveURL(/\/replies\/\d+$/)
  }
  await owner.sees(/Mended\..*Sorry\./)

  await buyer.open(`/services/${SELLER}`)
  const reply = buyer.page.locator('#reviews').getByRole('article', { name: 'Reply' })
  await expect(reply).toContainText(`Owner Controls ${SELLER}`)
  await expect(reply).toContainText(marked('Mended.'))
  await expectAccessibleAndFitting(buyer.page)
  const [review] = await buyer.read(`/services/${SELLER}/reviews`)
  expect(review.replies).toMatchObject([{ text: marked('Mended.'), version: 2 }])

  await first.open(owner.page.url())
  await first.main.getByText('Hide these words').click()
  await first.type('Why they are hidden', marked('Abusive.'))
  await expectAccessibleAndFitting(first.page)
  await first.press('Hide for good')
  await first.sees('Hidden by First reviewer')
  await buyer.page.reload()
  await expect(reply).toContainText(marked('Abusive.'))
  expect(await buyer.page.content()).not.toContain('Mended.')
})

test('the next run shows the correction and the proofs, and lapses one whose token is gone', async () => {
  const { owner, other } = cast
  await owner.open(claimPage)
  await owner.press('Remove the record')
  await expect(owner.button('Publish the record')).toHaveCount(2)
  const before = await other.read(`/services/${FUNDER}`)
  const run = await assay(['run'], { ASSAY_DATA_DIR: process.env.E2E_DATA_DIR }).exited
  expect(run.status, run.stderr).toBe(0)

  await other.open('/corrections')
  await other.sees('First shown in the run of')
  const { demand, trust } = await other.read(`/services/${FUNDER}`)
  expect(before.demand[0]).toMatchObject({
    wallets: [{ tie: 'first' }],
    funnel: { independent: { payers: 0 } },
  })
  expect(demand[0]).toMatchObject({ wallets: [{ tie: 'signed' }], funnel: { independent: { payers: 1 } } })
  expect(trust.score).toBeGreaterThan(before.trust.score)

  await other.open(`/services/${SELLER}`)
  await expect(other.page.locator('#claims')).toContainText('Lapsed')
  await expect(other.page.locator('#reviews')).toContainText('That proof has since lapsed.')
  await other.page.locator('#declared').waitFor()
  await expect(other.page.locator('#declared')).not.toContainText('Pictures.')
})
