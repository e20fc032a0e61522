'use client'

import type { ReactNode } from 'react'
import { casePath } from '@/lib/core/paths'
import { CASE_LIMITS, type Stage } from '@/lib/policy/case-moves'
import { CASE_DAYS } from '@/lib/policy/cases'
import { Choice } from '../forms/choice'
import { ProseField } from '../forms/fields'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'

interface Props {
  id: number
}

function MoveForm({
  id,
  route,
  stage,
  action,
  children,
}: Props & { route: string; stage?: Stage; action: string; children: ReactNode }): ReactNode {
  return (
    <Form
      action={action}
      draft={`case ${id} ${route} ${stage ?? ''}`}
      clears
      send={(fields) => callApi(`/api/v1${casePath(id)}/${route}`, { ...fields, stage })}
    >
      {children}
    </Form>
  )
}

export function CommentForm({ id }: Props): ReactNode {
  const hint = `It is public, and cannot be edited. Each party may comment ${CASE_LIMITS.comments} times.`
  return (
    <MoveForm id={id} route="comments" action="Add the comment">
      <ProseField name="text" label="Your comment" rows={4} required hint={hint} />
    </MoveForm>
  )
}

export function RulingForm({
  id,
  stage,
  ...effects
}: Props & { stage: Stage; upheld: string; rejected: string }): ReactNode {
  return (
    <MoveForm id={id} route="rulings" stage={stage} action="Publish the ruling">
      <fieldset className="min-w-0 space-y-2">
        <legend className="mb-1.5 font-medium">Outcome</legend>
        <Choice name="outcome" value="upheld">
          <strong className="font-medium">Uphold.</strong> {effects.upheld}
        </Choice>
        <Choice name="outcome" value="rejected">
          <strong className="font-medium">Reject.</strong> {effects.rejected}
        </Choice>
      </fieldset>
      <ProseField
        name="reasons"
        label="Your reasons"
        required
        hint="They are public, under your name, and cannot be changed."
      />
    </MoveForm>
  )
}

export function AppealForm({ id }: Props): ReactNode {
  const hint = `A case has one appeal. It is measured again, and another reviewer rules within ${CASE_DAYS.toRule} days.`
  return (
    <MoveForm id={id} route="appeals" action="Appeal">
      <ProseField name="statement" label="Why the ruling is wrong" required hint={hint} />
    </MoveForm>
  )
}

export function WithdrawalForm({ id }: Props): ReactNode {
  return (
    <details>
      <summary className="text-sm text-accent">Withdraw this case</summary>
      <div className="mt-3">
        <MoveForm id={id} route="withdrawal" action="Withdraw">
          <ProseField
            name="statement"
            label="Why, if you wish to say"
            rows={2}
            hint="The case stays public, and changes nothing."
          />
        </MoveForm>
      </div>
    </details>
  )
}
