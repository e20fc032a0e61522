'use client'

import { useQuery, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { OrderView } from '@/lib/api/orders/schemas'
import { orderPath } from '@/lib/core/paths'
import { MINUTE_MS } from '@/lib/core/time'
import type { OrderState } from '@/lib/policy/orders'
import { callApi } from '../ui/call-api'
import { Payments } from './payments'
import { Status } from './status'
import { WaysToPay } from './ways-to-pay'

const POLL_MS = 2000
/** Only a stray payment or a refund can change these. */
const AT_REST: (OrderState | undefined)[] = ['done', 'failed', 'expired']

interface Props {
  first: OrderView
  isSandbox: boolean
  /** What is bought and on what terms, which comes before any way to pay. */
  children: ReactNode
}

export function LiveOrder({ first, isSandbox, children }: Props): ReactNode {
  const client = useQueryClient()
  const queryKey = ['order', first.id]
  const { data: order, isError } = useQuery({
    queryKey,
    queryFn: async () => (await callApi<{ data: OrderView }>(`/api/v1${orderPath(first.id)}`)).data,
    initialData: first,
    refetchInterval: ({ state }) => (AT_REST.includes(state.data?.state) ? MINUTE_MS / 2 : POLL_MS),
    networkMode: 'always',
    retry: 1,
  })
  const onAnswer = async (answer: OrderView): Promise<void> => {
    // A poll that set out before the payment would put the ways to pay back.
    await client.cancelQueries({ queryKey })
    client.setQueryData(queryKey, answer)
  }
  return (
    <>
      <Status order={order} isCutOff={isError} />
      <div className="grid items-start gap-x-16 lg:grid-cols-2">
        <div className="min-w-0">{children}</div>
        <div className="min-w-0">
          <WaysToPay order={order} isSandbox={isSandbox} onAnswer={onAnswer} />
          {order.payments.length > 0 && <Payments payments={order.payments} isLive={!isSandbox} />}
        </div>
      </div>
    </>
  )
}
