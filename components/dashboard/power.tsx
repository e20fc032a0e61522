import type { ReactNode } from 'react'
import { claimPath } from '@/lib/core/paths'
import { POWERS, type Power, ROLES } from '@/lib/policy/proofs'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'

/** A service, and what the visitor's proofs let them do for it. */
export interface Standing {
  service: string
  has(power: Power): boolean
}

interface Props {
  standing: Standing
  power: Power
  /** The section's id, where it is not the power's. */
  id?: string
  title: string
  about: ReactNode
  children: ReactNode
}

function proofsThatGive(power: Power, service: string): string {
  const control = service.includes('~')
    ? 'prove its repository or its path on the shared host'
    : 'prove its domain'
  return [
    ROLES.owner.powers.includes(power) && control,
    ROLES.wallet_holder.powers.includes(power) &&
      'sign with a wallet that it quotes, or that owns its identity',
  ]
    .filter(Boolean)
    .join(', or ')
}

function MissingPower({ standing: { service }, power }: Pick<Props, 'standing' | 'power'>): ReactNode {
  return (
    <p className="rounded-sm bg-wash px-3 py-2 text-sm leading-relaxed">
      To {POWERS[power]},{' '}
      <Link href={claimPath(service)} className="link">
        {proofsThatGive(power, service)}
      </Link>
      .
    </p>
  )
}

/** What a power does, beside its controls or else the proof that would give it. */
export function PowerSection({ standing, power, id = power, title, about, children }: Props): ReactNode {
  return (
    <Section id={id} title={title}>
      <div className="grid items-start gap-x-12 gap-y-4 lg:grid-cols-[minmax(0,1fr)_minmax(0,2fr)]">
        <div className="space-y-2 text-sm leading-relaxed text-muted">{about}</div>
        <div className="min-w-0 space-y-4 text-sm">
          {standing.has(power) ? children : <MissingPower standing={standing} power={power} />}
        </div>
      </div>
    </Section>
  )
}
