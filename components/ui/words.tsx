import type { ReactNode } from 'react'
import { formatDay } from '@/lib/core/time'
import type { Notice } from '@/lib/disputes/notices'
import { describeProof, type Party, ROLES } from '@/lib/policy/proofs'

/** Someone's own words, or the notice that stands in their place. */
export function Words({ text, notice }: { text: string | null; notice?: Notice | null }): ReactNode {
  if (!notice) return <p className="text-sm leading-relaxed whitespace-pre-line wrap-anywhere">{text}</p>
  return (
    <p className="rounded-sm border border-dashed border-edge px-3 py-2 text-sm text-muted wrap-anywhere">
      Hidden by {notice.reviewer} on {formatDay(notice.at)}: {notice.reason}
    </p>
  )
}

function describeParty(party: Party): [label: string, ground: string] {
  if (party.role === 'assay') return ['Assay', '']
  if (party.role === 'reviewer') return ['Reviewer', party.name]
  if (party.role === 'buyer') return ['Buyer', `Paid from ${party.address}.`]
  return [ROLES[party.role].label, describeProof(party.proof)]
}

/** In what capacity someone spoke, and on what proof. */
export function Attribution({ party }: { party: Party }): ReactNode {
  const [label, ground] = describeParty(party)
  return (
    <span className="text-xs wrap-anywhere">
      <strong className="font-semibold">{label}</strong> <span className="text-muted">{ground}</span>
    </span>
  )
}
