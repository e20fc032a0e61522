import { isHex, toHex } from 'viem'
import { dig } from '@/lib/core/json'
import { type Keyring, WALLET_ICON, WALLET_NAME } from './keyring'

const BASE_CHAIN_ID = toHex(8453)
/** Fixed, since a page served over plain HTTP has no `randomUUID`. */
const UUID = 'c0d4af3c-a349-4e61-8ad5-3ff407cc0774'

type Listener = (value: unknown) => void

/** With a code of EIP-1193's, or the one by which wallets say that they do not know a chain. */
function providerError(code: 4100 | 4200 | 4902, message: string): Error {
  return Object.assign(new Error(message), { code })
}

/** An EIP-1193 provider. It has no account while the persona is one on Solana. */
function ethereumProvider(keyring: Keyring): object {
  const listeners = new Set<Listener>()
  let isPermitted = false

  const accounts = (): string[] =>
    isPermitted && keyring.persona.kind !== 'solana' ? [keyring.persona.address] : []
  const permissions = (): object[] =>
    accounts().map((account) => ({
      invoker: location.origin,
      parentCapability: 'eth_accounts',
      caveats: [{ type: 'restrictReturnedAccounts', value: [account] }],
    }))

  function tellAccounts(): void {
    for (const listener of listeners) listener(accounts())
  }
  keyring.onChange(() => isPermitted && tellAccounts())

  function connect<Result>(result: () => Result): Result {
    if (keyring.persona.kind === 'solana')
      throw providerError(4100, 'the sandbox wallet is set to someone on Solana, who has no Ethereum account')
    isPermitted = true
    return result()
  }

  function requireAccount(address: unknown): void {
    if (accounts()[0]?.toLowerCase() !== String(address).toLowerCase())
      throw providerError(4100, 'that account is not connected')
  }

  const methods: Record<string, (params: unknown[]) => unknown> = {
    eth_chainId: () => BASE_CHAIN_ID,
    eth_accounts: accounts,
    eth_requestAccounts: () => connect(accounts),
    wallet_getPermissions: permissions,
    wallet_requestPermissions: () => connect(permissions),
    wallet_revokePermissions() {
      isPermitted = false
      tellAccounts()
      return null
    },
    wallet_switchEthereumChain([chain]) {
      if (Number(dig(chain, 'chainId')) !== Number(BASE_CHAIN_ID))
        throw providerError(4902, 'the sandbox wallet knows only Base')
      return null
    },
    eth_signTypedData_v4([address, typedData]) {
      requireAccount(address)
      return keyring.signTypedData(typeof typedData === 'string' ? typedData : JSON.stringify(typedData))
    },
    personal_sign([message, address]) {
      requireAccount(address)
      return keyring.sign(isHex(message) ? message : toHex(String(message)))
    },
  }

  return {
    async request({ method, params = [] }: { method: string; params?: unknown[] }): Promise<unknown> {
      if (!Object.hasOwn(methods, method)) throw providerError(4200, `${method} is not supported`)
      return methods[method]?.(params)
    },
    // It never changes chain, and has no node to lose.
    on(event: string, listener: Listener): object {
      if (event === 'accountsChanged') listeners.add(listener)
      return this
    },
    removeListener(event: string, listener: Listener): object {
      if (event === 'accountsChanged') listeners.delete(listener)
      return this
    },
  }
}

/** By EIP-6963: now, and whenever a page asks. */
export function announceEthereumWallet(keyring: Keyring): void {
  const info = { uuid: UUID, name: WALLET_NAME, icon: WALLET_ICON, rdns: 'test.wallet.sandbox' }
  const detail = Object.freeze({ info, provider: ethereumProvider(keyring) })
  const announce = (): void => void dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail }))
  addEventListener('eip6963:requestProvider', announce)
  announce()
}
