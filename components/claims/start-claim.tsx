'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import type { Claimable } from '@/lib/accounts/claims/claimable'
import { CLAIM_RULES, proofPath } from '@/lib/policy/claims'
import { isRepository } from '@/lib/policy/proofs'
import { Form } from '../forms/form'
import { ApiProblem, callApi } from '../ui/call-api'
import { Copyable } from '../ui/copyable'
import { Link } from '../ui/link'

interface Opened {
  id: number
  accountKey: string | null
}

function open({ kind, subject, holds }: Claimable): Promise<{ data: Opened }> {
  return callApi('/api/v1/claims', {
    kind,
    service: isRepository(subject) ? undefined : subject,
    repository: kind === 'repository' ? holds : undefined,
  })
}

function NewAccount({ id, accountKey }: { id: number; accountKey: string }): ReactNode {
  return (
    <div
      role="status"
      className="space-y-3 rounded-sm border border-accent px-4 py-3 text-sm leading-relaxed"
    >
      <p>
        <strong className="font-semibold">Keep this account key.</strong> It is how you sign in again without
        a wallet, and we cannot show it twice. An account that proves nothing in {CLAIM_RULES.unprovenDays}{' '}
        days is forgotten.
      </p>
      <Copyable label="Key">{accountKey}</Copyable>
      <Link href={proofPath(id)} className="button inline-flex items-center">
        I have kept it. Show the token
      </Link>
    </div>
  )
}

interface Props {
  claimable: Claimable
  action: string
  isSignedIn: boolean
}

export function StartClaim({ claimable, action, isSignedIn }: Props): ReactNode {
  const router = useRouter()
  const [opened, setOpened] = useState<Opened | null>(null)
  const send = async (): Promise<void> => {
    const { data } = await open(claimable).catch(async (error: unknown) => {
      if (isSignedIn || !(error instanceof ApiProblem) || error.problem.code !== 'session_ended') throw error
      // The cookie of a forgotten account would otherwise stand in the way of a new one.
      await callApi('/api/v1/sessions/current', undefined, 'DELETE')
      return open(claimable)
    })
    setOpened(data)
    if (data.accountKey === null) router.push(proofPath(data.id))
  }
  if (opened?.accountKey) return <NewAccount id={opened.id} accountKey={opened.accountKey} />
  return <Form action={action} send={send} />
}
