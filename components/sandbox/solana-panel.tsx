'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { SolanaReceipt } from '@/lib/api/sandbox/schemas'
import { dollarsAsUsdc, usdcAsDollars } from '@/lib/core/money'
import { callApi } from '../ui/call-api'
import { Deeds, SandboxPanel } from './panel'

/** Stands in for the phone that would scan a Solana Pay code. */
export function SolanaPanel({ url }: { url: string }): ReactNode {
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: (amount?: string) => callApi<SolanaReceipt>('/api/sandbox/solana-payments', { url, amount }),
    networkMode: 'always',
  })
  const asked = /[?&]amount=(\d+(?:\.\d{1,6})?)(?:&|$)/.exec(url)?.[1] ?? '0'
  const half = BigInt(dollarsAsUsdc(asked)) / 2n
  const deeds = [
    { label: 'Pay on Solana', run: () => mutate(undefined) },
    ...(half > 0n ? [{ label: 'Pay only half', run: () => mutate(String(half)) }] : []),
  ]
  return (
    <SandboxPanel title="Solana wallet">
      <Deeds deeds={deeds} isBusy={isPending} error={error}>
        {data
          ? `It sent ${usdcAsDollars(data.amount)} USDC, in transaction ${data.signature.slice(0, 8)}…`
          : 'It stands in for a wallet that has scanned the code. Pay half to see an underpayment.'}
      </Deeds>
    </SandboxPanel>
  )
}
