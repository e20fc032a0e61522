'use client'

import { useMutation } from '@tanstack/react-query'
import { type FormEvent, type ReactNode, useRef, useState } from 'react'
import { formatCount } from '@/lib/core/text'
import { attestationText } from '@/lib/protocols/reputation/messages'
import { WORK_OUTCOMES } from '@/lib/protocols/reputation/outcomes'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import type { Receipt } from '@/lib/protocols/reputation/reports'
import { Choice } from '../forms/choice'
import { ProseField, SelectField } from '../forms/fields'
import { OUTCOME_WORDS } from '../reputation/format'
import { type BrowserWallet, WalletChoice } from '../signing/wallet-choice'
import { ApiProblem, callApi } from '../ui/call-api'
import { Problem } from '../ui/layout'
import { Payments } from './payments'
import { AttestationReceipt } from './receipt'

const LABEL = 'mb-1.5 block font-medium'

interface Answers {
  payment: string
  capability: string
  outcome: string
  note: string
}

function answersOf(form: HTMLFormElement): Answers {
  const given = new FormData(form)
  const read = (name: keyof Answers): string => String(given.get(name) ?? '')
  return {
    payment: read('payment'),
    capability: read('capability'),
    outcome: read('outcome'),
    note: read('note').trim(),
  }
}

function describeError(error: Error): string {
  const isClockWrong = error instanceof ApiProblem && error.problem.code === 'stale_signature'
  return isClockWrong ? `${error.message} If it happens again, check this device's clock.` : error.message
}

export function AttestForm({
  subject,
  capabilities,
}: {
  subject: string
  capabilities: string[]
}): ReactNode {
  const [wallet, setWallet] = useState<BrowserWallet | null>(null)
  const [isSigning, setIsSigning] = useState(false)

  const attest = async ({ payment, capability, outcome, note }: Answers): Promise<Receipt> => {
    if (!wallet) throw new Error('Connect the wallet that paid first.')
    if (!payment) throw new Error('An attestation needs a payment that can witness it.')
    if (note.length > LIMITS.textLength) {
      throw new Error(
        `The note has ${formatCount(note.length)} characters, and may have ${formatCount(LIMITS.textLength)} at most.`,
      )
    }
    const verdict = {
      interaction_id: payment,
      subject,
      capability,
      outcome,
      signed_at: new Date().toISOString(),
    }
    setIsSigning(true)
    const signature = await wallet.sign(attestationText(verdict)).finally(() => setIsSigning(false))
    const body = { ...verdict, note: note || undefined, key: wallet.address, signature }
    return (await callApi<{ data: Receipt }>('/api/v1/bureau/attestations', body)).data
  }
  const { mutate, reset, data, variables, error, isPending } = useMutation({
    mutationFn: attest,
    networkMode: 'always',
  })

  // `isPending` changes only with the next render, which a double click can beat.
  const isBusy = useRef(false)
  const onSubmit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault()
    if (isBusy.current || data) return
    isBusy.current = true
    mutate(answersOf(event.currentTarget), {
      onSettled: () => {
        isBusy.current = false
      },
    })
  }

  return (
    // As in `Form`: without its script, any other method would put the private note in the URL.
    <form
      method="dialog"
      onSubmit={onSubmit}
      onChange={() => data && reset()}
      className="min-w-0 space-y-6 text-sm"
    >
      <fieldset className="min-w-0">
        <legend className={LABEL}>The wallet that paid</legend>
        <WalletChoice isEvmOnly onChange={setWallet} />
      </fieldset>
      <fieldset className="min-w-0">
        <legend className={LABEL}>The payment</legend>
        {wallet ? (
          <Payments key={wallet.address} subject={subject} payer={wallet.address} />
        ) : (
          <p className="text-muted">Its payments to this service are listed once a wallet is connected.</p>
        )}
      </fieldset>
      <SelectField label="What you paid for" name="capability" required>
        {capabilities.length > 1 && <option value="">Choose a capability</option>}
        {capabilities.map((capability) => (
          <option key={capability} value={capability}>
            {capability}
          </option>
        ))}
      </SelectField>
      <fieldset className="min-w-0 space-y-1.5">
        <legend className={LABEL}>How it went</legend>
        {WORK_OUTCOMES.map((outcome) => (
          <Choice key={outcome} name="outcome" value={outcome}>
            <span className="flex flex-wrap items-baseline justify-between gap-x-3">
              {OUTCOME_WORDS[outcome]} <span className="font-mono text-xs text-muted">{outcome}</span>
            </span>
          </Choice>
        ))}
      </fieldset>
      <ProseField
        label="Note (optional)"
        name="note"
        rows={3}
        hint={`Up to ${formatCount(LIMITS.textLength)} characters. The agent can read it. It is not public, and never scores.`}
      />
      <button type="submit" aria-disabled={isPending || data !== undefined} className="button">
        {isSigning ? 'Waiting for the wallet…' : isPending ? 'Sending…' : data ? 'Sent' : 'Sign and send'}
      </button>
      <div aria-live="polite">
        {error && <Problem>{describeError(error)}</Problem>}
        {data && <AttestationReceipt receipt={data} subject={subject} capability={variables.capability} />}
      </div>
    </form>
  )
}
