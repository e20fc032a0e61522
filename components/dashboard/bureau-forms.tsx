'use client'

import type { ReactNode } from 'react'
import type { OwnEnrolment } from '@/lib/owners/enrolment'
import { POLICY } from '@/lib/protocols/reputation/policy'
import { ProseField } from '../forms/fields'
import { type Fields, Form } from '../forms/form'
import { Done } from '../ui/layout'
import { enrol, readCapabilities, type Subject, withdraw } from './bureau-acts'

const ACTIONS: Record<OwnEnrolment['status'], string> = {
  unenrolled: 'Enrol',
  enrolled: 'Amend',
  cooling_off: 'Stay enrolled',
  withdrawn: 'Rejoin',
}

export function EnrolForm({ subject, enrolment }: { subject: Subject; enrolment: OwnEnrolment }): ReactNode {
  const declared = enrolment.declaration?.capabilities ?? []
  const send = async ({ capabilities: typed = '' }: Fields): Promise<void> => {
    const capabilities = readCapabilities(typed, declared)
    if (capabilities.length === 0) throw new Error('Name at least one capability.')
    // The bureau would take the same declaration again, since each act here has a key of its own.
    const isSame =
      capabilities.length === declared.length && capabilities.every((tag) => declared.includes(tag))
    if (isSame && enrolment.status === 'enrolled')
      throw new Error('These are the capabilities that it declares already.')
    await enrol(subject, capabilities)
  }
  return (
    <Form
      action={ACTIONS[enrolment.status]}
      draft={`enrolment of ${subject.service}`}
      send={send}
      done={() => enrolment.status === 'enrolled' && <Done>It is in the ledger.</Done>}
    >
      <ProseField
        label="Capabilities"
        name="capabilities"
        rows={3}
        autoCapitalize="none"
        spellCheck={false}
        defaultValue={declared.join('\n')}
        hint="One on each line, such as translate. Its work is scored for each capability apart."
      />
    </Form>
  )
}

export function WithdrawForm({ subject }: { subject: Subject }): ReactNode {
  return (
    <details>
      <summary className="link list-none">Withdraw…</summary>
      <div className="mt-2">
        <Form action="Withdraw from the bureau" send={() => withdraw(subject)}>
          <p className="leading-relaxed">
            A withdrawal is public at once and takes effect after {POLICY.coolingOffDays} days, in which work
            is still scored. Nothing new is scored afterwards. It removes nothing: the record, the excerpt and
            the history stay public, and rejoining resumes the old evidence.
          </p>
        </Form>
      </div>
    </details>
  )
}
