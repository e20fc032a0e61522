import type { ReactNode } from 'react'
import type { Account, Wallet } from '@/lib/accounts/sessions'
import { dashboardPath } from '@/lib/core/paths'
import { ANY_EVM_CHAIN } from '@/lib/policy/proofs'
import { chainLabel } from '../ui/format'
import { Facts, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { SignOut } from './sign-out'
import { WalletSignIn } from './wallet-sign-in'

function walletFact({ network, address }: Wallet): [string, ReactNode] {
  return [
    network === ANY_EVM_CHAIN ? 'EVM chains' : chainLabel(network),
    <code key={address} className="font-mono text-xs">
      {address}
    </code>,
  ]
}

export function SignedIn({ account, next }: { account: Account; next: string }): ReactNode {
  const { id, wallets, reviewerName } = account
  const facts: [string, ReactNode][] = [['Id', id], ...wallets.map(walletFact)]
  if (wallets.length === 0) facts.push(['Wallets', 'None. You sign in with your account key.'])
  if (reviewerName) facts.push(['Reviewer', reviewerName])
  return (
    <>
      <Section id="account" title="Your account" aside="Only you see this">
        <Facts facts={facts} />
        <div className="mt-4 flex flex-wrap items-baseline gap-x-5 gap-y-2 text-sm">
          <Link href={next} className="link font-medium">
            {next === dashboardPath() ? 'Go to your dashboard' : 'Go on to where you were'}
          </Link>
          <SignOut />
        </div>
      </Section>
      <Section id="link" title="Link a wallet">
        <p className="mb-3 text-sm leading-relaxed text-muted">
          A linked wallet can sign in to this account, and its payments let you review or complain. Linking is
          private, claims no service, and cannot be undone.
        </p>
        <WalletSignIn purpose="link" />
      </Section>
    </>
  )
}
