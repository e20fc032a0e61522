import type { ReactNode } from 'react'
import { Door } from '@/components/operator/door'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { latestEdition } from '@/lib/queries/edition'
import { siteContext } from '@/lib/runs/site-context'

/** What each of these pages is to a stranger. A layout cannot guard them, since a page is rendered beside it. */
export async function Closed({ wasRefused = false }: { wasRefused?: boolean }): Promise<ReactNode> {
  const { config, db } = siteContext()
  return (
    <>
      <Dateline edition={await latestEdition(db)} />
      <PageHeading title="Operator" />
      <Door
        takesReviewers={config.mode === 'live'}
        takesToken={config.operatorToken !== null}
        wasRefused={wasRefused}
      />
    </>
  )
}
