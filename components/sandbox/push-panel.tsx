'use client'

import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { callApi } from '../ui/call-api'
import { Problem } from '../ui/layout'
import { Deeds, SandboxPanel } from './panel'
import { REPOSITORIES, type Samples, useSamples } from './samples'

/** Does what a sample repository's author would: pushes its next version, or reverts that. */
export function PushPanel({ repository }: { repository: string }): ReactNode {
  const [client, { data, error }] = [useQueryClient(), useSamples()]
  const push = useMutation({
    mutationFn: (isChanged: boolean) => callApi<Samples>(REPOSITORIES, { repository, isChanged }, 'PUT'),
    networkMode: 'always',
    onSuccess: (samples) => client.setQueryData([REPOSITORIES], samples),
  })
  const sample = data?.repositories.find((one) => one.repository === repository)
  if (!sample) return error && <Problem>{error.message}</Problem>
  const { change, commit, isChanged } = sample
  return (
    <SandboxPanel title="Be the author">
      <Deeds
        deeds={[
          { label: isChanged ? 'Revert the change' : 'Push the change', run: () => push.mutate(!isChanged) },
        ]}
        isBusy={push.isPending}
        error={push.error}
      >
        The repository is at <span className="font-mono">{commit.slice(0, 7)}</span>,{' '}
        {isChanged ? `with the change “${change}”.` : `and its author has a change ready: “${change}”.`} A
        re-audit reads whatever was last pushed.
      </Deeds>
    </SandboxPanel>
  )
}
