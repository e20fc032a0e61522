import { evmAccount } from '../sandbox/keys'

/** Gives a page an EIP-6963 wallet with a sandbox buyer's key. It refuses to sign while `isRefusing`. */
export async function installWallet(page, holder) {
  const account = evmAccount(holder)
  const wallet = { isRefusing: false, signatures: 0 }
  await page.exposeFunction('askTestWallet', async ({ method, params }) => {
    if (method === 'eth_chainId') return { result: '0x1' }
    if (method === 'eth_accounts') return { result: wallet.isConnected ? [account.address] : [] }
    if (method === 'eth_requestAccounts') {
      wallet.isConnected = true
      return { result: [account.address] }
    }
    if (method !== 'personal_sign') return { error: { code: 4200, message: 'Unsupported method' } }
    if (wallet.isRefusing) return { error: { code: 4001, message: 'User rejected the request' } }
    wallet.signatures++
    return { result: await account.signMessage({ message: { raw: params[0] } }) }
  })
  await page.addInitScript(() => {
    const provider = {
      on() {},
      removeListener() {},
      async request(asked) {
        const { result, error } = await window.askTestWallet(asked)
        if (error) throw Object.assign(new Error(error.message), error)
        return result
      },
    }
    const info = {
      uuid: '6f1d2c3b-8a4e-4f5a-9b6c-7d8e9f0a1b2c',
      name: 'Test Wallet',
      rdns: 'test.wallet',
      icon: 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>',
    }
    const announce = () =>
      window.dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info, provider } }))
    window.addEventListener('eip6963:requestProvider', announce)
    announce()
  })
  return wallet
}
