import {
  SolanaSignIn,
  type SolanaSignInFeature,
  type SolanaSignInInput,
  SolanaSignMessage,
  type SolanaSignMessageFeature,
} from '@solana/wallet-standard-features'
import { getWallets } from '@wallet-standard/app'
import type { Wallet, WalletAccount, WalletWithFeatures } from '@wallet-standard/base'
import {
  StandardConnect,
  type StandardConnectFeature,
  StandardEvents,
  type StandardEventsFeature,
} from '@wallet-standard/features'
import bs58 from 'bs58'
import { useEffect, useMemo, useState } from 'react'
import { SOLANA, SOLANA_ADDRESS } from '@/lib/core/networks'
import { failToSign, type Wallets } from './browser-wallet'

type SolanaWallet = WalletWithFeatures<
  StandardConnectFeature & Partial<StandardEventsFeature & SolanaSignInFeature & SolanaSignMessageFeature>
>

function isSolanaWallet(wallet: Wallet): wallet is SolanaWallet {
  const { features } = wallet
  return StandardConnect in features && (SolanaSignMessage in features || SolanaSignIn in features)
}

/** A wallet of several chains lists the accounts of them all. */
function solanaAccountIn(accounts: readonly WalletAccount[]): WalletAccount | undefined {
  return accounts.find(({ address }) => SOLANA_ADDRESS.test(address))
}

async function sign(
  { features }: SolanaWallet,
  account: WalletAccount,
  text: string,
  input?: SolanaSignInInput | null,
): Promise<string> {
  const outputs =
    (input && features[SolanaSignIn]?.signIn(input)) ??
    features[SolanaSignMessage]?.signMessage({ account, message: new TextEncoder().encode(text) })
  const output = (await outputs)?.[0]
  if (!output) throw new Error('it does not sign text')
  if (new TextDecoder().decode(output.signedMessage) !== text)
    throw new Error('it changed the message, or used another account')
  return bs58.encode(output.signature)
}

function useRegisteredWallets(): SolanaWallet[] {
  const [wallets, setWallets] = useState<SolanaWallet[]>([])
  useEffect(() => {
    const { get, on } = getWallets()
    const look = (): void => setWallets(get().filter(isSolanaWallet))
    const stops = [on('register', look), on('unregister', look)]
    look()
    return () => {
      for (const stop of stops) stop()
    }
  }, [])
  return wallets
}

/** The wallets that register by the Wallet Standard. */
export function useSolanaWallets(): Wallets {
  const wallets = useRegisteredWallets()
  const [chosen, setChosen] = useState<SolanaWallet>()
  const [account, setAccount] = useState<WalletAccount>()
  useEffect(
    () =>
      chosen?.features[StandardEvents]?.on('change', ({ accounts }) => {
        if (accounts) setAccount(solanaAccountIn(accounts))
      }),
    [chosen],
  )
  const connection = useMemo((): Wallets['connection'] => {
    if (!chosen || !account) return null
    return {
      name: chosen.name,
      wallet: {
        network: SOLANA,
        address: account.address,
        sign: (text, input) => sign(chosen, account, text, input).catch(failToSign),
      },
    }
  }, [chosen, account])

  const connect = async (wallet: SolanaWallet): Promise<void> => {
    const shared = solanaAccountIn((await wallet.features[StandardConnect].connect()).accounts)
    if (!shared) throw new Error('it shared no Solana account')
    setChosen(wallet)
    setAccount(shared)
  }
  return {
    offers: wallets.map((wallet, index) => ({
      key: `solana ${index}`,
      name: wallet.name,
      kind: 'Solana',
      connect: () => connect(wallet),
    })),
    connection,
    disconnect: () => setChosen(undefined),
  }
}
