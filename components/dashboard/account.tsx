import type { ReactNode } from 'react'
import type { Account } from '@/lib/accounts/sessions'
import { dashboardPath, signInPath } from '@/lib/core/paths'
import { ANY_EVM_CHAIN } from '@/lib/policy/proofs'
import { SignOut } from '../signing/sign-out'
import { chainLabel } from '../ui/format'
import { Facts, Section } from '../ui/layout'
import { Link } from '../ui/link'

function Wallets({ wallets }: Pick<Account, 'wallets'>): ReactNode {
  return (
    <>
      {wallets.map(({ network, address }) => (
        <span key={network + address} className="block">
          <span className="font-mono text-xs">{address}</span>{' '}
          <span className="text-xs text-muted">
            on {network === ANY_EVM_CHAIN ? 'any EVM chain' : chainLabel(network)}
          </span>
        </span>
      ))}
      <Link href={signInPath(dashboardPath())} className="link">
        {wallets.length === 0 ? 'Link a wallet' : 'Link another'}
      </Link>
    </>
  )
}

export function AccountSection({ account: { id, wallets, reviewerName } }: { account: Account }): ReactNode {
  const facts: [string, ReactNode][] = [
    [
      'Id',
      <span key="id" className="font-mono text-xs">
        {id}
      </span>,
    ],
    ['Wallets', <Wallets key="wallets" wallets={wallets} />],
  ]
  return (
    <Section id="account" title="Account" aside={<SignOut />}>
      <Facts facts={reviewerName ? [...facts, ['Reviewer', reviewerName]] : facts} />
    </Section>
  )
}
