'use client'

import type { ReactNode } from 'react'
import { PageHeading } from '@/components/ui/layout'

export default function ErrorPage(): ReactNode {
  return (
    <div className="py-16">
      <PageHeading title="This page failed on our side">
        It says nothing about any service. The cause is in the server's log.
      </PageHeading>
      <button type="button" onClick={() => location.reload()} className="button mt-4">
        Try again
      </button>
    </div>
  )
}
