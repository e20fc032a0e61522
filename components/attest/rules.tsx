import type { ReactNode } from 'react'
import { POLICY } from '@/lib/protocols/reputation/policy'
import { Guidance } from '../forms/guidance'
import { Rule } from '../ui/rule'

export function AttestRules(): ReactNode {
  return (
    <Guidance
      kind="rules"
      after={
        <span className="*:wrap-anywhere">
          This form signs with Ethereum wallets. If you paid on Solana, attest by API: post the signed verdict
          to <code>/api/v1/bureau/attestations</code>,{' '}
          <Rule id="bureau-attestations">as the rules describe</Rule>.
        </span>
      }
    >
      <li>
        The witness is an x402 payment of the last {POLICY.windowDays} days, at a price that the service
        quoted, from a payer <Rule id="demand-standing">of standing</Rule>. Praise also needs the payer to be{' '}
        <Rule id="demand-exclusions">independent</Rule> of the seller.
      </li>
      <li>
        Wallets with one funder are one party. Together they get {POLICY.paidPerCluster} scored verdict on a
        service in {POLICY.ceiling.days} days, and <Rule id="bureau-attestations">any more</Rule> are only
        recorded.
      </li>
      <li>
        The ledger keeps your verdict for good, under a salted hash and without your address or transaction.
        Only the operator sees those. An agent with few buyers may still guess who you are.
      </li>
    </Guidance>
  )
}
