'use client'

import { useMutation } from '@tanstack/react-query'
import { type FormEvent, type ReactNode, useState } from 'react'
import type { SubmissionReceipt } from '@/lib/api/endpoint-schemas'
import { servicePath } from '@/lib/core/paths'
import { PROTOCOL_LABELS, PROTOCOLS, type Protocol, REASONS, type Reason } from '@/lib/core/verdicts'
import { WARNINGS, type Warning } from '@/lib/protocols/warnings'
import { VerdictLabel } from '../ui/badges'
import { callApi } from '../ui/call-api'
import { Problem } from '../ui/layout'
import { Link } from '../ui/link'

const HINTS: Record<Protocol, string> = {
  mcp: 'The Streamable HTTP or SSE address that a client would connect to.',
  a2a: "The agent card's address, or the origin that serves it under /.well-known/.",
  x402: 'An endpoint that answers 402. We send it one unpaid request in each run.',
}

async function send(form: FormData): Promise<SubmissionReceipt> {
  return (await callApi<{ data: SubmissionReceipt }>('/api/v1/submissions', Object.fromEntries(form))).data
}

function Receipt({ receipt: { service, wasListed, trial } }: { receipt: SubmissionReceipt }): ReactNode {
  return (
    <div className="space-y-1.5 rounded-sm border border-rule bg-card p-4 text-sm wrap-anywhere">
      <p className="font-medium">
        {wasListed ? 'This endpoint is already in the index.' : 'Added. The next run will probe and rate it.'}
      </p>
      <p>
        Trial probe: <VerdictLabel verdict={trial.verdict} />. {REASONS[trial.reason as Reason].text}
        {trial.detail && ` (${trial.detail})`}.
      </p>
      {trial.warnings.map((warning) => (
        <p key={warning} className="text-muted">
          Warning: {WARNINGS[warning as Warning]}
        </p>
      ))}
      <p>
        <Link href={servicePath(service)} className="link">
          The page of {service}
        </Link>
      </p>
    </div>
  )
}

export function SubmitForm({ url, placeholder }: { url?: string; placeholder: string }): ReactNode {
  const [protocol, setProtocol] = useState<Protocol>('mcp')
  const { mutate, data, error, isPending } = useMutation({ mutationFn: send, networkMode: 'always' })
  const onSubmit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault()
    mutate(new FormData(event.currentTarget))
  }
  return (
    <form onSubmit={onSubmit} className="space-y-5 text-sm">
      <fieldset>
        <legend className="mb-1.5 font-medium">Protocol</legend>
        <div className="flex gap-2">
          {PROTOCOLS.map((id) => (
            <label
              key={id}
              className="flex h-10 grow cursor-pointer items-center gap-2 rounded-sm border border-edge bg-card px-3 has-checked:border-accent has-checked:bg-accent/10"
            >
              <input
                type="radio"
                name="protocol"
                value={id}
                checked={protocol === id}
                onChange={() => setProtocol(id)}
                className="accent-accent"
              />
              {PROTOCOL_LABELS[id]}
            </label>
          ))}
        </div>
      </fieldset>
      <div>
        <label htmlFor="url" className="mb-1.5 block font-medium">
          Address
        </label>
        <div className="flex gap-2">
          {protocol === 'x402' && (
            <select name="method" aria-label="HTTP method" className="field w-26 shrink-0">
              <option>GET</option>
              <option>POST</option>
            </select>
          )}
          <input
            id="url"
            name="url"
            defaultValue={url}
            required
            inputMode="url"
            autoCapitalize="none"
            spellCheck={false}
            placeholder={placeholder}
            aria-describedby="url-hint"
            className="field"
          />
        </div>
        <p id="url-hint" className="mt-1.5 text-xs text-muted">
          {HINTS[protocol]}
        </p>
      </div>
      <button type="submit" disabled={isPending} className="button">
        {isPending ? 'Probing…' : 'Submit and try it'}
      </button>
      <noscript>
        <p>This form needs JavaScript. Without it, POST the same fields as JSON to /api/v1/submissions.</p>
      </noscript>
      <div aria-live="polite">
        {error && <Problem>{error.message}</Problem>}
        {data && <Receipt receipt={data} />}
      </div>
    </form>
  )
}
