'use client'

import type { ReactNode } from 'react'
import { commissionPath } from '@/lib/core/paths'
import { Problem } from '../ui/layout'
import { SandboxPanel } from './panel'
import { useSamples } from './samples'

/** All that the sandbox's GitHub has. Each link loads the order form afresh, filled in. */
export function SamplesPanel(): ReactNode {
  const { data, error, isPending } = useSamples()
  return (
    <SandboxPanel title="Repositories to try">
      {isPending && <p className="text-muted">Loading…</p>}
      <ul className="flex flex-col gap-2">
        {data?.repositories.map(({ repository, character }) => (
          <li key={repository}>
            <a href={commissionPath(`https://${repository}`)} className="link break-all">
              {repository}
            </a>
            <span className="block text-xs leading-relaxed text-muted">{character}</span>
          </li>
        ))}
      </ul>
      {error && <Problem>{error.message}</Problem>}
    </SandboxPanel>
  )
}
