import type { ReactNode } from 'react'
import type { Exhibit, Fact } from '@/lib/disputes/kinds/kind'
import { Facts } from '../ui/layout'
import { Link } from '../ui/link'

export function FactBox({ facts, children }: { facts: Fact[]; children?: ReactNode }): ReactNode {
  return (
    <div className="space-y-2 rounded-sm bg-wash px-3 py-2.5 whitespace-pre-line">
      <Facts facts={facts} />
      {children}
    </div>
  )
}

export function ExhibitBox({ href, facts }: Pick<Exhibit, 'href' | 'facts'>): ReactNode {
  return (
    <FactBox facts={facts}>
      <Link href={href} className="link inline-block text-xs">
        See the evidence
      </Link>
    </FactBox>
  )
}
