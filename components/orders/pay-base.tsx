'use client'

import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef, useState } from 'react'
import type { OrderView } from '@/lib/api/orders/schemas'
import { BASE } from '@/lib/core/networks'
import { type BrowserWallet, WalletChoice } from '../signing/wallet-choice'
import { Problem } from '../ui/layout'
import { exactUsdc } from './format'
import { payByX402 } from './pay-by-x402'

interface Props {
  order: OrderView
  onAnswer(order: OrderView): void
}

function PayButton({ order, onAnswer, wallet }: Props & { wallet: BrowserWallet }): ReactNode {
  const isPaying = useRef(false)
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => payByX402(order, wallet),
    networkMode: 'always',
    onSuccess: (answer) => onAnswer(answer),
    onSettled() {
      isPaying.current = false
    },
  })
  const pay = (): void => {
    if (isPaying.current) return
    isPaying.current = true
    mutate()
  }
  return (
    <>
      <button type="button" onClick={pay} aria-disabled={isPending} className="button">
        Pay {exactUsdc(order.due)} on Base
      </button>
      <div aria-live="polite" className="text-sm">
        {error ? (
          <Problem>{error.message}</Problem>
        ) : (
          <p className="text-xs text-muted">
            {isPending
              ? 'Waiting for your signature, and then for the chain…'
              : wallet.network !== BASE && 'Your wallet will first ask to switch to Base.'}
          </p>
        )}
      </div>
    </>
  )
}

export function PayBase(props: Props): ReactNode {
  const [wallet, setWallet] = useState<BrowserWallet | null>(null)
  return (
    <div className="space-y-3">
      <WalletChoice isEvmOnly onChange={setWallet} />
      {wallet && <PayButton key={wallet.address} wallet={wallet} {...props} />}
    </div>
  )
}
