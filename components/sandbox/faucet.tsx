import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { callApi } from '../ui/call-api'
import { Deeds } from './panel'

export function Faucet({ address }: { address: string }): ReactNode {
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: () => callApi<{ amount: string; balance: string }>('/api/sandbox/faucet', { address }),
    networkMode: 'always',
  })
  return (
    <Deeds deeds={[{ label: 'Draw on the faucet', run: mutate }]} isBusy={isPending} error={error}>
      {data
        ? `It was given ${formatUsdc(data.amount)}, and then held ${formatUsdc(data.balance)}.`
        : "It gives this wallet some of the sandbox's USDC on Base."}
    </Deeds>
  )
}
