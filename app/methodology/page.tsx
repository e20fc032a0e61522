import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { AuditRules } from '@/components/methodology/audits'
import { BureauRules } from '@/components/methodology/bureau'
import { CategoryRules } from '@/components/methodology/categories'
import { CheckRules } from '@/components/methodology/check'
import { ComparingRules } from '@/components/methodology/comparing'
import { Contact, ProbeConduct } from '@/components/methodology/conduct'
import { DataAndLabels, Recomputing, Withheld } from '@/components/methodology/data'
import { DemandRules } from '@/components/methodology/demand'
import { Glossary } from '@/components/methodology/glossary'
import { ListRules } from '@/components/methodology/lists'
import { OwnerRules } from '@/components/methodology/owners'
import { ScoreRules, TierRules, UptimeRules } from '@/components/methodology/ratings'
import { ScorecardRules } from '@/components/methodology/scorecard'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { BOT_NAME } from '@/lib/net/client'
import { latestEdition } from '@/lib/queries/edition'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Methodology' }

const CONTENTS = {
  words: 'Words',
  tiers: 'Tiers',
  score: 'The trust score',
  agentrank: 'The AgentRank scorecard',
  uptime: 'Uptime and verdicts',
  demand: 'Demand',
  lists: 'Lists and changes',
  comparing: 'Comparing services',
  check: 'The check before paying',
  bureau: 'The reputation bureau',
  audits: 'Audits',
  probes: 'How we probe',
  categories: 'Categories',
  owners: 'Owners and due process',
  data: 'The data',
  recompute: 'Recomputing a rating',
  withheld: 'What we do not publish',
  contact: 'Contact and opt-out',
}

export default async function MethodologyPage(): Promise<ReactNode> {
  const { config, db } = siteContext()
  const edition = await latestEdition(db)
  const links = Object.entries(CONTENTS).map(([id, label]) => (
    <a key={id} href={`#${id}`} className="block py-1 text-muted hover:text-ink">
      {label}
    </a>
  ))
  return (
    <div className="grid gap-x-16 lg:grid-cols-[minmax(0,52rem)_12rem] lg:justify-between">
      <div>
        <Dateline edition={edition} />
        <PageHeading title="Methodology">
          Only what was measured scores. Unknown is not zero, and our own faults never count against a
          service. This page is rendered from the rules that compute the ratings.
        </PageHeading>
        <details className="mt-4 text-sm lg:hidden">
          <summary className="text-accent">On this page</summary>
          <div className="mt-1 sm:columns-2">{links}</div>
        </details>
        <Glossary />
        <TierRules />
        <ScoreRules />
        <ScorecardRules />
        <UptimeRules />
        <DemandRules />
        <ListRules />
        <ComparingRules />
        <CheckRules />
        <BureauRules contactUrl={config.contactUrl} />
        <AuditRules />
        <ProbeConduct hostRps={config.hostRps} hostBudget={config.hostBudget} timeoutMs={config.timeoutMs} />
        <CategoryRules summary={edition?.summary} />
        <OwnerRules />
        <DataAndLabels />
        <Recomputing publicUrl={config.publicUrl} />
        <Withheld />
        <Contact contactUrl={config.contactUrl} botName={BOT_NAME} />
      </div>
      <nav
        aria-label="On this page"
        className="sticky top-6 mt-8 self-start border-l border-rule pl-4 text-sm max-lg:hidden"
      >
        {links}
      </nav>
    </div>
  )
}
