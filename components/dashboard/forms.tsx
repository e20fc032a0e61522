'use client'

import type { ReactNode } from 'react'
import { endpointPath, servicePath } from '@/lib/core/paths'
import type { Retest } from '@/lib/owners/retests'
import { OWNER_LIMITS, type ProfileFields } from '@/lib/policy/owners'
import { PasteField, ProseField, TextField } from '../forms/fields'
import { Form } from '../forms/form'
import { VerdictLabel } from '../ui/badges'
import { callApi } from '../ui/call-api'
import { Done } from '../ui/layout'

interface Of {
  service: string
}

function serviceApi(service: string, part: string): string {
  return `/api/v1${servicePath(service)}/${part}`
}

export function ProfileForm({ service, profile }: Of & { profile: ProfileFields | null }): ReactNode {
  const field = (name: keyof ProfileFields): { name: string; defaultValue: string } => ({
    name,
    defaultValue: profile?.[name]?.replace(/^mailto:/, '') ?? '',
  })
  return (
    <Form
      action="Save the profile"
      draft={`profile of ${service}`}
      send={(fields) => callApi(serviceApi(service, 'profile'), fields, 'PUT')}
      done={() => <Done>Saved. The public page shows it now.</Done>}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Display name" {...field('displayName')} />
        <PasteField label="Contact" placeholder="A mail or web address" {...field('contact')} />
        <PasteField label="Website" {...field('website')} />
        <PasteField label="Documentation URL" {...field('documentation')} />
      </div>
      <ProseField
        label="Description"
        rows={3}
        hint={`Plain text, of up to ${OWNER_LIMITS.descriptionLength} characters.`}
        {...field('description')}
      />
    </Form>
  )
}

export function RetestForm({ service, endpointId }: Of & { endpointId?: number }): ReactNode {
  const isOneRoute = endpointId !== undefined
  return (
    <Form
      isQuiet={isOneRoute}
      action={isOneRoute ? 'Re-test' : 'Re-test now'}
      send={() => callApi<{ data: Retest }>(serviceApi(service, 'retests'), { endpointId })}
      done={({ data: { results } }) =>
        isOneRoute && results[0] ? (
          <p className="text-xs">
            <VerdictLabel verdict={results[0].verdict} /> just now, and not counted.
          </p>
        ) : (
          <Done>Done. The results are below.</Done>
        )
      }
    />
  )
}

export function RetirementForm({
  endpointId,
  isRetired,
}: {
  endpointId: number
  isRetired: boolean
}): ReactNode {
  const path = `/api/v1${endpointPath(endpointId)}/retirement`
  if (isRetired) return <Form isQuiet action="Restore" send={() => callApi(path, undefined, 'DELETE')} />
  return (
    <details className="open:w-full">
      <summary className="link list-none">Retire…</summary>
      <div className="mt-2">
        <Form action="Retire this endpoint" send={(fields) => callApi(path, fields, 'PUT')}>
          <TextField
            label="Note"
            name="note"
            hint={`Optional and public, in up to ${OWNER_LIMITS.noteLength} characters.`}
          />
        </Form>
      </div>
    </details>
  )
}

export function TestWalletForm({ service }: Of): ReactNode {
  return (
    <Form
      clears
      action="Declare the wallet"
      draft={`test wallet of ${service}`}
      send={(fields) => callApi(serviceApi(service, 'test-wallets'), fields)}
    >
      <PasteField
        label="Test wallet"
        name="address"
        hint="An EVM or Solana address, or its page on an explorer."
      />
    </Form>
  )
}

export function RemoveTestWallet({ service, address }: Of & { address: string }): ReactNode {
  const path = serviceApi(service, `test-wallets/${address}`)
  return <Form isQuiet action="Remove" send={() => callApi(path, undefined, 'DELETE')} />
}
