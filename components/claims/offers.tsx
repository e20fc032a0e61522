import type { ReactNode } from 'react'
import type { Claimable } from '@/lib/accounts/claims/claimable'
import { describePowers, type TokenKind } from '@/lib/policy/claims'
import { ROLES, type Role, roleOf } from '@/lib/policy/proofs'
import { Section } from '../ui/layout'
import { StartClaim } from './start-claim'

const WAYS: Record<TokenKind, (holds: string) => string> = {
  domain: (host) => `Publish a token in the DNS of ${host}, or in a file on that host.`,
  path: (prefix) =>
    `Publish a token in a file under ${prefix}. The host is shared, so its domain is not yours to prove.`,
  repository: (repository) => `Commit a token to the default branch of ${repository}.`,
}

export function Powers({ of: role }: { of: Role }): ReactNode {
  return (
    <p className="text-muted">
      As {ROLES[role].label.toLowerCase()}, you can {describePowers(role)}.
    </p>
  )
}

interface Props {
  claimables: Claimable[]
  isSignedIn: boolean
}

export function TokenOffers({ claimables, isSignedIn }: Props): ReactNode {
  return claimables.map((claimable, index) => {
    const { kind, holds } = claimable
    return (
      <Section key={holds} id={`token-${index}`} title={`Prove the ${kind}`} aside="Needs no wallet">
        <div className="space-y-3 text-sm leading-relaxed wrap-anywhere">
          <p>{WAYS[kind](holds)}</p>
          <Powers of={roleOf(claimable)} />
          <StartClaim claimable={claimable} action={`Get a ${kind} token`} isSignedIn={isSignedIn} />
        </div>
      </Section>
    )
  })
}
