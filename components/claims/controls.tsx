'use client'

import type { ReactNode } from 'react'
import { dashboardPath } from '@/lib/core/paths'
import { type Finding, proofPath } from '@/lib/policy/claims'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'

interface Checked extends Omit<Finding, 'place'> {
  places: Finding[]
}

const OUTCOMES: Record<Finding['outcome'], { label: string; colour: string }> = {
  holds: { label: 'Found', colour: 'text-reliable' },
  gone: { label: 'Not found', colour: 'text-muted' },
  unreachable: { label: 'No answer', colour: 'text-failing' },
  unknown: { label: 'Our fault, try again', colour: 'text-accent' },
}

function Findings({ check }: { check: Checked }): ReactNode {
  const findings = check.places.length > 0 ? check.places : [{ ...check, place: '' }]
  return (
    <ul>
      {findings.map(({ place, outcome, finding }) => (
        <li key={place} className="border-b border-rule py-2 first:border-t wrap-anywhere">
          <span className="block font-mono text-xs">{place}</span>
          <span className={`font-medium ${OUTCOMES[outcome].colour}`}>{OUTCOMES[outcome].label}.</span>{' '}
          {finding}
        </li>
      ))}
    </ul>
  )
}

export function CheckNow({ id }: { id: number }): ReactNode {
  return (
    <Form
      action="Check now"
      send={() => callApi<{ data: { check: Checked } }>(`/api/v1${proofPath(id)}/checks`, {})}
      done={({ data }) => <Findings check={data.check} />}
    />
  )
}

export function Withdraw({ id, wasProven }: { id: number; wasProven: boolean }): ReactNode {
  return (
    <details className="text-sm">
      <summary className="text-accent">Withdraw this claim</summary>
      <p className="my-2 leading-relaxed text-muted">
        {wasProven
          ? 'Its powers end at once. It stays on record as withdrawn, with whatever you said under it.'
          : 'It was never proven, so nothing of it is kept.'}
      </p>
      <Form
        action="Withdraw"
        send={() => callApi(`/api/v1${proofPath(id)}`, undefined, 'DELETE')}
        next={wasProven ? undefined : () => dashboardPath()}
      />
    </details>
  )
}
