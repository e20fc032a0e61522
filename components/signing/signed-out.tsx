import type { ReactNode } from 'react'
import { claimPath } from '@/lib/core/paths'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { KeySignIn } from './key-sign-in'
import { WalletSignIn } from './wallet-sign-in'

export function SignedOut({ next }: { next: string }): ReactNode {
  return (
    <>
      <Section id="wallet" title="With a wallet" aside="EVM or Solana, smart wallets too">
        <p className="mb-3 text-sm leading-relaxed text-muted">
          You sign a message that names this site. It costs nothing and moves no money. A wallet's first
          sign-in makes its account.
        </p>
        <WalletSignIn purpose="sign-in" next={next} />
      </Section>
      <Section id="key" title="With a key">
        <KeySignIn next={next} />
      </Section>
      <Section id="neither" title="With neither">
        <p className="text-sm leading-relaxed">
          <Link href={claimPath()} className="link">
            Claim a domain or a repository
          </Link>
          . You get an account and its key as you begin, and need no wallet. That is also the way back if you
          have lost a key.
        </p>
      </Section>
    </>
  )
}
