'use client'

import type { SolanaSignInInput } from '@solana/wallet-standard-features'
import { type ReactNode, useState } from 'react'
import type { Purpose } from '@/lib/accounts/challenges'
import { describeProof, type PublicProof } from '@/lib/policy/proofs'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'
import { type BrowserWallet, WalletChoice } from './wallet-choice'

const USES: Record<Purpose, { action: string; route: string; done: string }> = {
  'sign-in': { action: 'Sign in with this wallet', route: '/api/v1/sessions', done: 'You are signed in.' },
  link: {
    action: 'Sign to link this wallet',
    route: '/api/v1/account/wallets',
    done: 'The wallet is linked.',
  },
  claim: { action: 'Sign to claim', route: '/api/v1/claims/wallet', done: 'The wallet is verified.' },
}

interface Props {
  purpose: Purpose
  /** The service that a claim is of. */
  service?: string
  /** The page to go on to. */
  next?: string
}

interface Answer {
  proof?: PublicProof
  switchedAccount?: boolean
}

async function prove(wallet: BrowserWallet, purpose: Purpose, service?: string): Promise<Answer> {
  const { network, address } = wallet
  const { data: challenge } = await callApi<{
    data: { nonce: string; message: string; signInInput: SolanaSignInInput | null }
  }>('/api/v1/challenges', { purpose, network, address, service })
  const signature = await wallet.sign(challenge.message, challenge.signInInput)
  return (await callApi<{ data: Answer }>(USES[purpose].route, { nonce: challenge.nonce, signature })).data
}

export function WalletSignIn({ purpose, service, next }: Props): ReactNode {
  const [wallet, setWallet] = useState<BrowserWallet | null>(null)
  const { action, done } = USES[purpose]
  return (
    <div className="space-y-3">
      <WalletChoice onChange={setWallet} />
      {wallet && (
        <Form
          key={`${wallet.network} ${wallet.address}`}
          action={action}
          send={() => prove(wallet, purpose, service)}
          next={next === undefined ? undefined : () => next}
          done={({ proof, switchedAccount }) => (
            <p className="rounded-sm bg-wash px-3 py-2 leading-relaxed wrap-anywhere">
              {done} {proof && describeProof(proof)}{' '}
              {switchedAccount && 'It belongs to another account, and you are now signed in to that one.'}
            </p>
          )}
        />
      )}
    </div>
  )
}
