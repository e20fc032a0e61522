'use client'

import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Place } from '@/lib/policy/claims'
import { callApi } from '../ui/call-api'
import { Problem } from '../ui/layout'
import { SandboxPanel } from './panel'

const PLACES = '/api/sandbox/places'

interface State {
  isPublished: boolean
}

/** Does what a sandbox host's operator would: puts a token in its place, or takes it away. */
export function PublishPanel({ place }: { place: Place }): ReactNode {
  const [client, queryKey] = [useQueryClient(), [PLACES, place]]
  const look = useQuery({
    queryKey,
    queryFn: () => callApi<State>(`${PLACES}?${new URLSearchParams(place)}`),
    networkMode: 'always',
    retry: false,
  })
  const isPublished = look.data?.isPublished ?? false
  const change = useMutation({
    mutationFn: () => callApi<State>(PLACES, place, isPublished ? 'DELETE' : 'PUT'),
    networkMode: 'always',
    onSuccess: (state) => client.setQueryData(queryKey, state),
  })
  const thing = place.kind === 'dns' ? 'record' : 'file'
  const [isBusy, error] = [look.isPending || change.isPending, change.error ?? look.error]
  return (
    <SandboxPanel title="Be the operator">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <button
          type="button"
          aria-disabled={isBusy}
          onClick={() => isBusy || change.mutate()}
          className="button"
        >
          {isPublished ? `Remove the ${thing}` : `Publish the ${thing}`}
        </button>
        <p aria-live="polite" className="min-w-48 flex-1 text-xs leading-relaxed text-muted">
          {isPublished
            ? `The ${thing} is published. Once it has been checked, remove it to see the proof lapse.`
            : `The sandbox will serve this ${thing} for you.`}
        </p>
      </div>
      <div aria-live="polite" className="empty:hidden">
        {error && <Problem>{error.message}</Problem>}
      </div>
    </SandboxPanel>
  )
}
