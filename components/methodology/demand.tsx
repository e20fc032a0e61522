import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { formatPercent } from '@/lib/core/text'
import { TIES } from '@/lib/graph/report'
import { DEMAND, EXCLUSION_RULES, EXCLUSIONS, type ExclusionRule } from '@/lib/graph/rules'
import { EVIDENCE } from '@/lib/protocols/transfer'
import { STEPS } from '../demand/format'
import { Section } from '../ui/layout'
import { Prose, Terms, Topic } from '../ui/prose'
import { DemandLimits } from './demand-limits'

const { windowDays, historyDays, refund, loop, swarm, hub, standing } = DEMAND
const { weights } = standing

const DETAILS: Record<ExclusionRule, string> = {
  payer_unknown:
    'A facilitator or an escrow is never taken for the buyer. This says nothing against the seller.',
  self_payment:
    "Only the word of the domain that is credited counts, so a stranger cannot call a seller's buyers its own.",
  refunded: `A transfer back is a refund when that payer's recent payments cover it. With ${refund.returnsThatMakeALoop} or more returns that come to over half of what it paid, they are called circular instead.`,
  seller_funded:
    'Any other transfer from the seller to the payer that is no x402 payment is set against its later payments, and then its earlier ones.',
  loop: `The path may have any number of hops, and none carries more than really went over it. It counts only if it explains over ${formatPercent(loop.ofPaidToSellers)} of what the payer paid that seller, and if such paths together explain ${formatPercent(loop.ofAllPaid)} of all that it paid.`,
  common_funder: `An address set a wallet up if it funded it before it first spent, brought most of what it received, and covers half of what it sent; or did so through others, up to ${swarm.deepestTree} deep. They pay together if ${formatPercent(swarm.nearlyAll)} of them pay the seller, or over ${formatPercent(swarm.most)} give it most of what they spend, or over ${formatPercent(swarm.most)} spend most of their funding at one seller each, ${swarm.wallets} or more to a seller.`,
}

function Exclusions(): ReactNode {
  const terms = EXCLUSION_RULES.map((rule) => {
    const { label, text } = EXCLUSIONS[rule]
    const detailed = (
      <>
        {text} <span className="block text-muted">{DETAILS[rule]}</span>
      </>
    )
    return [rule, { label, text: detailed }]
  })
  return (
    <Topic id="demand-exclusions" title="What is not independent">
      <Prose>
        <p>
          We also read where sellers send money and where payers get it, over up to {historyDays} days. The
          rules apply with the most direct first, and a link excludes no more than the amount that went over
          it, so dust sent to a rival's buyers does next to nothing. An exclusion describes how money moved,
          and not why. It takes nothing from the trust score: the payment just earns no points. A refund also
          counts in AgentRank's{' '}
          <a href="#agentrank-refundRate" className="link">
            refund rate
          </a>
          .
        </p>
      </Prose>
      <Terms prefix="exclusion" terms={Object.fromEntries(terms)} />
      <Prose>
        <p>
          Money that passes through an exchange, a bridge, an escrow or a facilitator links nobody. No list of
          those is complete, so an address is also taken for an exchange when {hub.depositors} others, to
          which it sent nothing, each deposit {formatUsdc(String(hub.leastDeposit))} or more, or when it funds{' '}
          {hub.buyers} buyers who pay no seller together, and whose sellers do not send most of it back.
        </p>
      </Prose>
    </Topic>
  )
}

export function DemandRules(): ReactNode {
  return (
    <Section id="demand" title="Demand">
      <Prose>
        <p>
          We read USDC transfers on Base and Solana to every wallet that a service lists or quotes. Demand is
          a funnel over the last {windowDays} days, in which each step is part of the one before.
        </p>
      </Prose>
      <Terms prefix="step" terms={STEPS} />
      <Topic id="demand-evidence" title="Evidence of a payment">
        <Terms prefix="evidence" terms={EVIDENCE} />
      </Topic>
      <Exclusions />
      <Topic id="demand-standing" title="A payer's standing">
        <Prose>
          <p>
            A wallet costs nothing to make, so each payer counts by its standing, from 0 to 1: spend × (
            {weights.base} + {weights.sellers} × sellers + {weights.days} × days). Over its payments of{' '}
            {historyDays} days, spend rises evenly to 1 at {formatUsdc(String(standing.fullSpend))}; sellers
            from 0 at one seller to 1 at {standing.fullSellers}, with one domain's wallets as one; and days
            from 0 at one day to 1 at {standing.fullDays}. A payer “of standing” has {standing.threshold} or
            more.
          </p>
          <p>
            Towards one seller, only its independent payments to that seller count, and with none its standing
            there is 0. What it paid other sellers counts even if it was excluded, or a seller could lower its
            rivals by refunding their buyers. Payments to itself, or as one of a group with one funder, count
            only if a ruling says so.
          </p>
        </Prose>
      </Topic>
      <Topic id="demand-credit" title="Which service is credited">
        <Prose>
          <p>
            Demand belongs to a wallet and is counted once, since anyone can quote another's. Nothing on chain
            names an endpoint, so a payment goes to the credited services whose live price it fits: exactly,
            under a quoted ceiling, or as a batch. If it fits several, they share it equally. If it fits none,
            it goes to the services that the wallet is signed for, or to nobody.
          </p>
        </Prose>
        <Terms prefix="tie" terms={TIES} />
        <Prose>
          <p>
            A wallet is signed for when the service quotes it, and its holder either has a verified claim to
            the service, or made it the wallet of an ERC-8004 identity on the same chain that is proven both
            ways for the service. A holder who signs for some of the services that quote a wallet takes the
            credit from the rest.
          </p>
        </Prose>
      </Topic>
      <DemandLimits />
    </Section>
  )
}
