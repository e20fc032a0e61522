import type {
  SolanaSignInFeature,
  SolanaSignInInput,
  SolanaSignInOutput,
  SolanaSignMessageFeature,
} from '@solana/wallet-standard-features'
import { createSignInMessage } from '@solana/wallet-standard-util'
import type { WalletAccount, WalletWithFeatures } from '@wallet-standard/base'
import type {
  StandardConnectFeature,
  StandardEventsFeature,
  StandardEventsListeners,
} from '@wallet-standard/features'
import { registerWallet } from '@wallet-standard/wallet'
import bs58 from 'bs58'
import { toBytes, toHex } from 'viem'
import { type Keyring, WALLET_ICON, WALLET_NAME } from './keyring'

const CHAINS = ['solana:mainnet'] as const

type Features = StandardConnectFeature &
  StandardEventsFeature &
  SolanaSignInFeature &
  SolanaSignMessageFeature

/** A Wallet Standard wallet. It has an account only while the persona is one on Solana. */
function solanaWallet(keyring: Keyring): WalletWithFeatures<Features> {
  const listeners = new Set<StandardEventsListeners['change']>()
  let isPermitted = false

  function accounts(): WalletAccount[] {
    const { kind, address } = keyring.persona
    if (!isPermitted || kind !== 'solana') return []
    const features = ['solana:signIn', 'solana:signMessage'] as const
    return [{ address, publicKey: bs58.decode(address), chains: CHAINS, features }]
  }

  function tellAccounts(): void {
    for (const listener of listeners) listener({ accounts: accounts() })
  }
  keyring.onChange(() => isPermitted && tellAccounts())

  function connect(): void {
    if (keyring.persona.kind !== 'solana')
      throw new Error('the sandbox wallet is set to someone on Ethereum, who has no Solana account')
    if (isPermitted) return
    isPermitted = true
    tellAccounts()
  }

  function requireAccount(address: string): WalletAccount {
    const account = accounts().find((one) => one.address === address)
    if (!account) throw new Error('that account is not connected')
    return account
  }

  async function sign(address: string, signedMessage: Uint8Array): Promise<SolanaSignInOutput> {
    const account = requireAccount(address)
    return { account, signedMessage, signature: toBytes(await keyring.sign(toHex(signedMessage))) }
  }

  async function signIn(input: SolanaSignInInput): Promise<SolanaSignInOutput> {
    connect()
    const { domain = location.host, address = keyring.persona.address } = input
    return sign(address, createSignInMessage({ ...input, domain, address }))
  }

  return {
    version: '1.0.0',
    name: WALLET_NAME,
    icon: WALLET_ICON,
    chains: CHAINS,
    get accounts() {
      return accounts()
    },
    features: {
      'standard:connect': {
        version: '1.0.0',
        async connect(input) {
          if (!input?.silent) connect()
          return { accounts: accounts() }
        },
      },
      'standard:events': {
        version: '1.0.0',
        on(_change, listener) {
          listeners.add(listener)
          return () => listeners.delete(listener)
        },
      },
      'solana:signIn': { version: '1.0.0', signIn: (...inputs) => Promise.all(inputs.map(signIn)) },
      'solana:signMessage': {
        version: '1.0.0',
        signMessage: (...inputs) =>
          Promise.all(inputs.map(({ account, message }) => sign(account.address, message))),
      },
    },
  }
}

export function announceSolanaWallet(keyring: Keyring): void {
  registerWallet(solanaWallet(keyring))
}
