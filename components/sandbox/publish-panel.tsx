'use client'

import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Place } from '@/lib/policy/claims'
import { callApi } from '../ui/call-api'
import { Deeds, SandboxPanel } from './panel'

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
  return (
    <SandboxPanel title="Be the operator">
      <Deeds
        deeds={[{ label: isPublished ? `Remove the ${thing}` : `Publish the ${thing}`, run: change.mutate }]}
        isBusy={look.isPending || change.isPending}
        error={change.error ?? look.error}
      >
        {isPublished
          ? `The ${thing} is published. Once it has been checked, remove it to see the proof lapse.`
          : `The sandbox will serve this ${thing} for you.`}
      </Deeds>
    </SandboxPanel>
  )
}
