'use client'

import { useQuery } from '@tanstack/react-query'
import { usePathname } from 'next/navigation'
import { type ReactNode, useEffect, useState } from 'react'
import type { Persona } from '@/lib/api/sandbox/schemas'
import { orderPath } from '@/lib/core/paths'
import { SelectField } from '../forms/fields'
import { callApi } from '../ui/call-api'
import { Problem } from '../ui/layout'
import { Faucet } from './faucet'
import { SandboxPanel } from './panel'
import { choosePersona, lastPersona } from './persona'

function PersonaOptions({ personas }: { personas: Persona[] }): ReactNode {
  return [...new Set(personas.map(({ group }) => group))].map((group) => (
    <optgroup key={group} label={group}>
      {personas
        .filter((persona) => persona.group === group)
        .map(({ address, label }) => (
          <option key={address} value={address}>
            {label}
          </option>
        ))}
    </optgroup>
  ))
}

/** Chooses whom the built-in wallet is. Those who matter to the page's service or order come first. */
export function WalletPanel({ service = '' }: { service?: string }): ReactNode {
  const isPaying = usePathname().startsWith(orderPath(''))
  const path = `/api/sandbox/personas?${new URLSearchParams({ service, paying: String(isPaying) })}`
  const { data, error } = useQuery({
    queryKey: [path],
    queryFn: () => callApi<{ personas: Persona[] }>(path),
    networkMode: 'always',
    retry: 1,
  })
  const [chosen, setChosen] = useState<Persona>()
  const first = data?.personas[0]
  useEffect(() => setChosen((present) => present ?? lastPersona() ?? first), [first])
  useEffect(() => {
    if (chosen) choosePersona(chosen)
  }, [chosen])

  const offered = data?.personas ?? []
  const listed = offered.find(({ address }) => address === chosen?.address)
  const personas = chosen && !listed ? [...offered, { ...chosen, group: 'Chosen earlier' }] : offered
  return (
    <SandboxPanel title="Test wallet">
      <SelectField
        label="Act as"
        name="persona"
        value={chosen?.address ?? ''}
        onChange={({ target }) => setChosen(personas.find(({ address }) => address === target.value))}
        hint={(listed ?? chosen)?.hint ?? 'It stands in for a browser extension, and needs JavaScript.'}
      >
        {!chosen && <option value="">Loading…</option>}
        <PersonaOptions personas={personas} />
      </SelectField>
      {isPaying && chosen && chosen.kind !== 'solana' && (
        <Faucet key={chosen.address} address={chosen.address} />
      )}
      {error && <Problem>{error.message}</Problem>}
    </SandboxPanel>
  )
}
