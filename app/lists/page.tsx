import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { FrontPage } from '@/components/lists/front-page'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { RulesLink } from '@/components/ui/rule'
import { LISTS } from '@/lib/policy/lists'
import { latestEdition } from '@/lib/queries/edition'
import { readLists } from '@/lib/queries/lists'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Lists' }

const FIRST_FEW = { offset: 0, limit: 3 }

export default async function ListsPage(): Promise<ReactNode> {
  const { db } = siteContext()
  const edition = await latestEdition(db)
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Lists">
        Each is made every night by a <RulesLink id="lists">published rule</RulesLink>, and has a feed. Nobody
        picks them, and no place is for sale.
      </PageHeading>
      {edition ? <FrontPage views={await readLists(db, edition, LISTS, FIRST_FEW)} /> : <AwaitingFirstRun />}
    </>
  )
}
