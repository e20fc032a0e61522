import { expect, test } from '@playwright/test'
import { Webhook } from 'standardwebhooks'
import { expectAccessibleAndFitting, NARROW } from './examine'
import { castOf } from './visitor'

const SERVICE = 'runrabbet.test'
const cast = castOf({ buyer: NARROW })

test('a buyer with no wallet follows a service, and sees a signed request reach the inbox', async () => {
  const { buyer } = cast
  const { page, main } = buyer
  await buyer.open(`/dashboard/webhooks?subject=${SERVICE}`)
  await buyer.follow('Sign in or make an account')
  await buyer.press('Make an account with a key')
  await buyer.follow('I have kept it')
  await expect(main.getByLabel('Services to follow')).toHaveValue(SERVICE)
  await page.waitForLoadState('networkidle')

  const inbox = await main.getByLabel('Send to').inputValue()
  await buyer.type('Send to', 'http://faucet.test/')
  await buyer.press('Make the webhook')
  await buyer.isTold('must be an inbox')
  await buyer.type('Send to', inbox)
  await buyer.press('Make the webhook')
  const secret = await main.getByText(/^whsec_/).textContent()
  await buyer.follow('Go on to test it')

  await buyer.press('Send a test')
  await buyer.sees('Delivered. The receiver answered 204.')
  const [head, body] = (await main.getByText('webhook-signature: v1,').textContent()).split('\n\n')
  const headers = Object.fromEntries(head.split('\n').map((line) => line.split(': ')))
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({
    type: 'webhook.test',
    data: { mode: 'sandbox' },
  })
  await expect(main).not.toContainText(secret)
  await expectAccessibleAndFitting(page)

  await buyer.press('Pause')
  await buyer.sees('You paused it')
  await main.getByText('Delete this webhook').click()
  await buyer.press('Delete')
  await buyer.sees('You have made none yet.')
})
