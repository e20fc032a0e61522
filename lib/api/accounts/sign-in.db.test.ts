import { createSignInMessageText } from '@solana/wallet-standard-util'
import { createSiweMessage } from 'viem/siwe'
import { beforeAll, describe, expect, it } from 'vitest'
import { createKeyedAccount } from '@/lib/accounts/account-keys'
import { pathAfterSignIn } from '@/lib/accounts/sign-in-next'
import { MAX_ACCOUNT_WALLETS } from '@/lib/accounts/wallet-accounts'
import { composeMessage } from '@/lib/accounts/wallet-messages'
import { SOLANA } from '@/lib/core/networks'
import { MINUTE_MS } from '@/lib/core/time'
import { BUREAU_URL } from '@/test/database-bureau'
import { Site } from '@/test/database-site'
import { answerChallenge, evmWallet, solanaWallet } from '@/test/database-wallets'

let site: Site
beforeAll(async () => {
  site = await Site.open()
})

const ask = (body, more = {}) => site.call('POST /api/v1/challenges', { body, ...more })
const open = (body, more = {}) => site.call('POST /api/v1/sessions', { body, ...more })
const link = (body, as) => site.call('POST /api/v1/account/wallets', { body, as })
const accountOf = (as) => site.call('GET /api/v1/account', { as })
const signIn = async (wallet) => (await open(await answerChallenge(site, wallet))).data

describe('a challenge', () => {
  it('is the message that viem would write, for an address however pasted', async () => {
    const { address } = evmWallet('ann')
    const { data } = await ask({
      address: ` https://basescan.org/address/${address}#code `,
      network: 'Polygon',
    })
    const issuedAt = site.bureau.now()
    expect(data.message).toBe(
      createSiweMessage({
        ...{ domain: 'bureau.example', uri: BUREAU_URL, address, chainId: 137, version: '1' },
        statement: 'Sign in to Assay. It costs nothing and moves no money.',
        nonce: data.nonce,
        issuedAt,
        expirationTime: new Date(issuedAt.getTime() + 10 * MINUTE_MS),
      }),
    )
  })

  it('gives a Solana wallet the input that makes the same bytes', async () => {
    const { data } = await ask({ address: solanaWallet('ann').address })
    expect(createSignInMessageText(data.signInInput)).toBe(data.message)
  })

  it('names the scheme of a site that is not on HTTPS', () => {
    const terms = { statement: 'Hello.', nonce: '12345678', issuedAt: '', expirationTime: '' }
    const wallet = { network: 'eip155:1', address: evmWallet('ann').address }
    expect(composeMessage('http://assay:3000', wallet, terms).message).toMatch(/^http:\/\/assay:3000 wants/)
  })

  it.each([
    [{ address: 'ann.eth' }, 422, 'address must be an EVM or Solana address'],
    [{ address: 'z'.repeat(44) }, 422, 'address must be an EVM or Solana address'],
    [{ network: 'solana' }, 422, 'is not an address on solana:'],
    [{ network: 'eip155:1\nNonce: 1' }, 422, 'network must be an EVM chain'],
    [{ purpose: 'own' }, 422, 'purpose must be sign-in, link or claim'],
    [{ purpose: 'claim' }, 422, 'service must be given for a claim'],
    [{ service: 'a.test' }, 422, 'service is only for a claim'],
    [{ purpose: 'claim', service: 'nobody.test' }, 404, 'No source lists'],
    [{ purpose: 'link' }, 401, 'Sign in first'],
  ])('is refused for %j', async (body, status, cause) => {
    const answer = await ask({ address: evmWallet('ann').address, ...body })
    expect(answer).toMatchObject({ status, detail: expect.stringContaining(cause) })
  })
})

describe('signing in with a wallet', () => {
  it('leads a plain key to one account on whatever chain it is set to, and asks no node', async () => {
    const wallet = evmWallet('bea')
    const first = await accountOf(await signIn({ ...wallet, network: 'eip155:137' }))
    expect(first.data.wallets).toEqual([{ network: 'eip155', address: wallet.address }])
    expect((await accountOf(await signIn(wallet))).data.id).toBe(first.data.id)
    expect(site.world.asked).toEqual([])
  })

  it("takes a Solana signature only from the address's own key, and keeps the nonce until then", async () => {
    const [wallet, other] = [solanaWallet('bea'), solanaWallet('cy')]
    const { nonce, message } = (await ask({ address: wallet.address })).data
    expect((await open({ nonce, signature: await other.sign(message) })).code).toBe('bad_signature')
    const { data } = await open({ nonce, signature: await wallet.sign(message) })
    expect((await accountOf(data)).data.wallets).toEqual([{ network: SOLANA, address: wallet.address }])
  })

  it("refuses another site's message, and another site's request", async () => {
    const wallet = solanaWallet('di')
    const phished = {
      ...wallet,
      sign: (text) => wallet.sign(text.replaceAll('bureau.example', 'other.example')),
    }
    expect((await open(await answerChallenge(site, phished))).code).toBe('bad_signature')
    const headers = { origin: 'https://other.example' }
    expect((await ask({ address: wallet.address }, { headers })).code).toBe('cross_site')
    expect((await open(await answerChallenge(site, wallet), { headers })).code).toBe('cross_site')
  })

  it('lets one of several racers use a nonce, and nobody afterwards', async () => {
    const answer = await answerChallenge(site, evmWallet('ed'))
    const raced = await Promise.all([open(answer), open(answer), open(answer)])
    expect(raced.map(({ status }) => status).sort()).toEqual([201, 401, 401])
    expect((await open(answer)).code).toBe('unknown_nonce')
  })

  it('makes one account of two first sign-ins at once', async () => {
    const sessions = await Promise.all([signIn(evmWallet('flo')), signIn(evmWallet('flo'))])
    const [one, other] = await Promise.all(sessions.map(accountOf))
    expect(one.data.id).toBe(other.data.id)
  })

  it('refuses a signature after ten minutes', async () => {
    const answer = await answerChallenge(site, evmWallet('gus'))
    site.bureau.wait({ ms: 10 * MINUTE_MS })
    expect((await open(answer)).code).toBe('challenge_expired')
  })
})

describe('a session', () => {
  it('opens with an account key, ends the one that it replaces, and ends on signing out', async () => {
    const { id, accountKey } = await createKeyedAccount(site.db, site.bureau.now())
    const earlier = await site.user()
    expect((await open({ accountKey: accountKey.slice(0, -1) }, { as: earlier })).code).toBe(
      'bad_account_key',
    )
    expect((await accountOf(earlier)).status).toBe(200)

    const opened = await open({ accountKey: ` "${accountKey}"\n` }, { as: earlier })
    expect((await accountOf(earlier)).code).toBe('session_ended')
    const headers = { cookie: opened.headers.get('set-cookie').split(';')[0] }
    const account = await site.call('GET /api/v1/account', { headers })
    expect(account.data).toEqual({ id, wallets: [], reviewerName: null })

    const ended = await site.call('DELETE /api/v1/sessions/current', { headers })
    expect(ended.headers.get('set-cookie')).toContain('Max-Age=0')
    expect((await accountOf(opened.data)).code).toBe('session_ended')
  })
})

describe('linking a wallet', () => {
  const answerLink = (wallet, as) => answerChallenge(site, wallet, { purpose: 'link' }, as)

  it('takes a nonce only for its purpose and from the account that asked', async () => {
    const [user, other, wallet] = [await site.user(), await site.user(), solanaWallet('hal')]
    const answer = await answerLink(wallet, user)
    expect((await open(answer, { as: user })).code).toBe('wrong_purpose')
    expect((await link(answer, other)).code).toBe('wrong_account')
    expect((await link(answer, user)).data).toEqual({ network: SOLANA, address: wallet.address })
    expect((await accountOf(await signIn(wallet))).data.id).toBe(user.id)
  })

  it("refuses another account's wallet, and one too many", async () => {
    const [taken, spare] = [evmWallet('ivy'), evmWallet('jo')]
    await signIn(taken)
    const user = await site.user(...Array.from({ length: MAX_ACCOUNT_WALLETS }, (_, index) => `0x${index}`))
    expect(await link(await answerLink(taken, user), user)).toMatchObject({
      status: 409,
      code: 'wallet_taken',
    })
    expect((await link(await answerLink(spare, user), user)).code).toBe('too_many_wallets')
  })
})

it('goes on only to a path of this site', () => {
  expect(pathAfterSignIn('/cases/new?subject=a.test#form', BUREAU_URL)).toBe('/cases/new?subject=a.test#form')
  for (const asked of [
    'https://a.test',
    '//a.test',
    '/\\a.test',
    '/\t/a.test',
    '/.//a.test',
    '//',
    ['/'],
    '',
  ])
    expect(pathAfterSignIn(asked, BUREAU_URL)).toBe('/dashboard')
})
