import type { ReactNode } from 'react'
import type { Wallet } from '@/lib/accounts/sessions'
import type { Tie } from '@/lib/accounts/wallet-ties'
import { TestWallet } from '../sandbox/test-wallet'
import { WalletSignIn } from '../signing/wallet-sign-in'
import { chainLabel } from '../ui/format'
import { Section } from '../ui/layout'
import { Powers } from './offers'

interface Props {
  service: string
  wallets: (Wallet & Tie)[]
  isSandbox: boolean
}

function TiedWallet({ wallet: { network, address, method, source } }: { wallet: Wallet & Tie }): ReactNode {
  return (
    <li className="border-b border-rule py-2 text-xs first:border-t">
      <span className="block font-mono">{address}</span>
      <span className="text-muted">
        {method === 'quote' ? `Quoted on ${chainLabel(network)} at` : 'Owns the ERC-8004 identity'} {source}
      </span>
    </li>
  )
}

export function WalletOffer({ service, wallets, isSandbox }: Props): ReactNode {
  return (
    <Section id="wallet" title="Prove a wallet" aside="Costs nothing and moves no money">
      <div className="space-y-3 text-sm leading-relaxed wrap-anywhere">
        {wallets.length === 0 ? (
          <p className="text-muted">
            No wallet can claim it now. It has quoted none to our recent probes, and has no proven ERC-8004
            identity.
          </p>
        ) : (
          <>
            <p>
              Sign a message with {wallets.length === 1 ? 'this wallet' : 'one of these wallets'}. It gives no
              control of the service, since one platform's wallet may be paid for many strangers' hosts.
            </p>
            <ul className="max-h-64 overflow-y-auto">
              {wallets.map((wallet) => (
                <TiedWallet key={`${wallet.network} ${wallet.address}`} wallet={wallet} />
              ))}
            </ul>
            <Powers of="wallet_holder" />
            {isSandbox && <TestWallet service={service} />}
            <WalletSignIn purpose="claim" service={service} />
          </>
        )}
      </div>
    </Section>
  )
}
