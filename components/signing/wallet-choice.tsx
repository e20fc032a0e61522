'use client'

import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { Problem } from '../ui/layout'
import { type BrowserWallet, describeWalletError, type Offer } from './browser-wallet'
import { EvmProvider } from './evm-provider'
import { useEvmWallets } from './evm-wallets'
import { useSolanaWallets } from './solana-wallets'

export type { BrowserWallet }

interface Props {
  /** Also told when the wallet changes its account or its chain. */
  onChange(wallet: BrowserWallet | null): void
  isEvmOnly?: boolean
}

function NoWallet({ isEvmOnly }: Pick<Props, 'isEvmOnly'>): ReactNode {
  // The server cannot know which wallets a browser has.
  const [hasLooked, setHasLooked] = useState(false)
  useEffect(() => setHasLooked(true), [])
  return (
    <p className="rounded-sm bg-wash px-3 py-2 leading-relaxed">
      {hasLooked
        ? `No wallet was found in this browser. Install or unlock an Ethereum ${isEvmOnly ? '' : 'or Solana '}wallet, and it will appear here.`
        : 'Looking for a wallet, which needs JavaScript…'}
    </p>
  )
}

function Offers({ offers }: { offers: Offer[] }): ReactNode {
  const { mutate, error, isPending } = useMutation({
    mutationFn: (offer: Offer) => offer.connect(),
    networkMode: 'always',
  })
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {offers.map((offer) => (
          // A wallet whose window is closed may never answer, so the others stay within reach.
          <button
            key={offer.key}
            type="button"
            onClick={() => mutate(offer)}
            className="button max-w-full truncate"
          >
            Connect {offer.name} <span className="font-normal">({offer.kind})</span>
          </button>
        ))}
      </div>
      {isPending && <p className="text-muted">Waiting for the wallet…</p>}
      {error && <Problem>{describeWalletError(error, 'to connect')}</Problem>}
    </>
  )
}

function Picker({ onChange, isEvmOnly }: Props): ReactNode {
  const [evm, solana] = [useEvmWallets(), useSolanaWallets()]
  const offers = isEvmOnly ? evm.offers : [...evm.offers, ...solana.offers]
  const connection = solana.connection ?? evm.connection
  const wallet = connection?.wallet ?? null
  const report = useEffectEvent(onChange)
  useEffect(() => void report(wallet), [wallet])

  const disconnect = (): void => {
    evm.disconnect()
    solana.disconnect()
  }
  return (
    <div aria-live="polite" className="space-y-3 text-sm">
      {connection ? (
        <p className="wrap-anywhere">
          {connection.name} is connected as{' '}
          <span className="font-mono text-xs">{connection.wallet.address}</span>.{' '}
          <button type="button" onClick={disconnect} className="link">
            Disconnect
          </button>
        </p>
      ) : offers.length > 0 ? (
        <Offers offers={offers} />
      ) : (
        <NoWallet isEvmOnly={isEvmOnly} />
      )}
    </div>
  )
}

/** Connects one of the browser's wallets, or shows the one that is connected. */
export function WalletChoice(props: Props): ReactNode {
  return (
    <EvmProvider>
      <Picker {...props} />
    </EvmProvider>
  )
}
