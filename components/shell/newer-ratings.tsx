'use client'

import { useQuery } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect } from 'react'

async function fetchLatest(): Promise<string | null> {
  const response = await fetch('/api/health')
  if (!response.ok) throw new Error(`HTTP ${response.status}`)
  return ((await response.json()) as { asOf: string | null }).asOf
}

/** Offers a newer run without moving the page under its reader. An empty page has no reader to disturb. */
export function NewerRatings({ shown }: { shown: string | null }): ReactNode {
  const router = useRouter()
  const { data: latest } = useQuery({
    queryKey: ['latest run'],
    queryFn: fetchLatest,
    refetchInterval: shown ? 15_000 : 1000,
  })
  const isStale = latest != null && (shown === null || latest > shown)
  useEffect(() => {
    if (isStale && shown === null) router.refresh()
  }, [isStale, shown, router])

  if (!isStale || shown === null) return null
  return (
    <button type="button" onClick={() => router.refresh()} className="link ml-2">
      Show newer ratings
    </button>
  )
}
