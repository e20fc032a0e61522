'use client'

import { type ReactNode, useEffect, useState } from 'react'
import { BaseError, ResourceUnavailableRpcError, UserRejectedRequestError } from 'viem'
import { useConnect, useConnection, useConnectors, useDisconnect } from 'wagmi'
import { dig } from '@/lib/core/json'
import { Problem } from '../ui/layout'

/** Why a wallet did not do what it was asked, which is named as in "to sign". */
export function describeWalletError(error: unknown, asked: string): string {
  const code = dig(error, 'code')
  if (code === UserRejectedRequestError.code) return `The request ${asked} was refused in the wallet.`
  if (code === ResourceUnavailableRpcError.code)
    return 'The wallet has an earlier request open. Answer that first.'
  const cause = error instanceof BaseError ? error.details || error.shortMessage : dig(error, 'message')
  return `The wallet failed ${asked}${cause ? ` (${cause})` : ''}.`
}

/** Connects one of the browser's wallets, or shows the one that is connected. */
export function WalletPicker(): ReactNode {
  const wallets = useConnectors()
  const { address, connector, isConnected } = useConnection()
  const connect = useConnect({ mutation: { networkMode: 'always' } })
  const disconnect = useDisconnect({ mutation: { networkMode: 'always' } })
  // The server cannot know which wallets a browser has.
  const [hasLooked, setHasLooked] = useState(false)
  useEffect(() => setHasLooked(true), [])

  return (
    <div aria-live="polite" className="space-y-3">
      {isConnected ? (
        <p className="wrap-anywhere">
          {connector?.name} is connected as <span className="font-mono text-xs">{address}</span>.{' '}
          <button type="button" onClick={() => disconnect.mutate()} className="link">
            Disconnect
          </button>
        </p>
      ) : wallets.length > 0 ? (
        <div className="flex flex-wrap gap-2">
          {wallets.map((wallet) => (
            <button
              key={wallet.uid}
              type="button"
              aria-disabled={connect.isPending}
              onClick={() => connect.isPending || connect.mutate({ connector: wallet })}
              className="button max-w-full truncate"
            >
              Connect {wallet.name}
            </button>
          ))}
        </div>
      ) : (
        <p className="rounded-sm bg-wash px-3 py-2 leading-relaxed">
          {hasLooked
            ? 'No wallet was found in this browser. Install or unlock an Ethereum wallet that supports EIP-6963, and it will appear here.'
            : 'Looking for a wallet, which needs JavaScript…'}
        </p>
      )}
      {connect.isPending && <p className="text-muted">Waiting for the wallet…</p>}
      {connect.error && !isConnected && <Problem>{describeWalletError(connect.error, 'to connect')}</Problem>}
    </div>
  )
}
