import type { ReactNode } from 'react'
import { DEMAND } from '@/lib/graph/rules'
import { Guidance } from '../forms/guidance'
import { Rule } from '../ui/rule'

export function ReviewRules(): ReactNode {
  return (
    <Guidance kind="rules">
      <li>
        A review rests on an x402 payment of the last {DEMAND.historyDays} days, at a price that the service
        quoted. It is published with that payment and your address.
      </li>
      <li>
        A wallet has one review of a service. Writing again revises it, and every version stays public. A
        payment supports a review of one service only.
      </li>
      <li>
        The mean counts only payers that are <Rule id="demand-exclusions">independent</Rule> of the seller,
        and paid a wallet that is credited to it. Their reviews count in{' '}
        <Rule id="agentrank-reputation">AgentRank</Rule>, and not in the trust score.
      </li>
    </Guidance>
  )
}
