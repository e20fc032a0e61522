import type { ReactNode } from 'react'
import { formatPercent } from '@/lib/core/text'
import { DEMAND } from '@/lib/graph/rules'
import { Prose, Topic } from '../ui/prose'

export function DemandLimits(): ReactNode {
  return (
    <>
      <Topic id="demand-concentration" title="Concentration">
        <Prose>
          <p>
            Each step shows its top payer's share of the volume. From {formatPercent(DEMAND.concentration)} of
            the independent volume we call demand concentrated. One large customer looks like that, and so
            does a stranger's one large payment, so it neither earns nor costs points.
          </p>
        </Prose>
      </Topic>
      <Topic id="demand-coverage" title="Coverage">
        <Prose>
          <p>
            Coverage is the share of the window in which a wallet's transfers were read. Under 100% the
            figures say “at least”, and at 0% there are none. Payers who were seen count even through a gap,
            but a gap with none seen is not a zero, and nor are payments whose payers are all hidden, or
            transfers whose evidence is still to be read. Screening has a coverage of its own, for a wallet's
            outflows and its payers' funding: a link that was not read excludes nothing.
          </p>
          <p>
            When an endpoint's last {DEMAND.rotatingWallets} quotes each named a new wallet, its buyers pay
            addresses that we never see. We keep the addresses. Whatever they were paid is a lower bound, and
            if that is nothing its demand is unmeasured.
          </p>
        </Prose>
      </Topic>
      <Topic id="demand-limits" title="What it cannot tell">
        <Prose>
          <ul>
            <li>
              Who controls an address. A seller that funds its payers through an exchange, on another chain or
              more than {DEMAND.historyDays} days before looks independent.
            </li>
            <li>
              Why money moved. A free trial that a seller funds, or a team with one treasury, is excluded too.
            </li>
            <li>
              Whether a payment bought anything. Other gasless transfers leave the same marks as x402's.
            </li>
            <li>
              Every link. From each address we follow only the largest flows, and none from a very busy one.
            </li>
            <li>What was paid in another token, on another network or off chain.</li>
            <li>
              How our readers of Solana, Virtuals, Olas and Masumi fare against the real sources. They have
              been checked only against stand-ins.
            </li>
          </ul>
        </Prose>
      </Topic>
    </>
  )
}
