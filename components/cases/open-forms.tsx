'use client'

import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { casePath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import type { Question } from '@/lib/disputes/kinds/kind'
import { TEXT_LIMITS } from '@/lib/policy/fields'
import type { BuyerPayment } from '@/lib/reviews/purchase'
import { Choice } from '../forms/choice'
import { PasteField, ProseField, SelectField } from '../forms/fields'
import { type Fields, Form } from '../forms/form'
import { callApi } from '../ui/call-api'
import { shortAddress } from '../ui/format'

interface Props {
  action: string
  draft: string
  bodyOf(fields: Fields): object
  /** The statement's label. */
  asks: string
  children: ReactNode
}

function CaseForm({ bodyOf, asks, children, ...form }: Props): ReactNode {
  const hint = `It is public, and cannot be edited. Plain text, of up to ${formatCount(TEXT_LIMITS.prose)} characters.`
  return (
    <Form
      {...form}
      send={(fields) => callApi<{ data: { id: number } }>('/api/v1/cases', bodyOf(fields))}
      next={({ data }) => casePath(data.id)}
    >
      {children}
      <ProseField name="statement" label={asks} required hint={hint} />
    </Form>
  )
}

export function DisputeForm({
  subject,
  target,
  question,
  disclosure,
}: {
  subject: string
  target: string
  question?: Question
  disclosure?: string
}): ReactNode {
  return (
    <CaseForm
      action="Open the dispute"
      draft={`dispute ${subject} ${target}`}
      bodyOf={({ disclose, ...fields }) => ({
        ...fields,
        subject,
        target,
        disclose: disclose ? true : undefined,
      })}
      asks="Why it is wrong"
    >
      {disclosure && (
        <Choice name="disclose" value="yes">
          <strong className="font-medium">Publish this finding now.</strong> {disclosure} You can instead
          reply now, which stays private until then, and dispute it afterwards.
        </Choice>
      )}
      {question && (
        <SelectField name={question.name} label={question.label} hint={question.hint} required>
          <option value="">Choose…</option>
          {question.options.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </SelectField>
      )}
    </CaseForm>
  )
}

export function ComplaintForm({
  subject,
  payments,
}: {
  subject: string
  payments: BuyerPayment[]
}): ReactNode {
  const hasPayments = payments.length > 0
  return (
    <CaseForm
      action="File the complaint"
      draft={`complaint ${subject}`}
      bodyOf={({ chosen, pasted, statement }) => ({
        subject,
        transaction: pasted?.trim() || chosen || '',
        statement,
      })}
      asks="What went wrong"
    >
      {hasPayments && (
        <SelectField name="chosen" label="Your payment">
          {payments.map(({ transaction, amount, paidAt }) => (
            <option key={transaction} value={transaction}>
              {formatUsdc(amount)}, {formatTime(paidAt)}, {shortAddress(transaction)}
            </option>
          ))}
        </SelectField>
      )}
      <PasteField
        name="pasted"
        label={hasPayments ? 'Or another transaction' : 'The transaction'}
        required={!hasPayments}
        hint="Its hash or signature, or its page in a block explorer."
      />
    </CaseForm>
  )
}
