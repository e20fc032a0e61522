import type { ReactNode } from 'react'
import { uniqueBy } from '@/lib/core/collections'
import type { Contest } from '@/lib/queries/proceedings'
import { SCORECARD } from '@/lib/scoring/scorecard/rules'
import type { Scorecard, ScoredSignal } from '@/lib/scoring/scorecard/scorecard'
import type { EvidenceSection } from '@/lib/scoring/scorecard/signals'
import { ContestNote } from '../replies/contests'
import { CONTESTED_BY, describeValue, ruleId } from '../scorecard/format'
import { Section } from '../ui/layout'
import { Rule } from '../ui/rule'
import { Complaints, Reviews } from './buyers'
import { Assessments, Receipts } from './filed'
import { Claims, Domain, Repository } from './identity'
import type { Dossier } from './parts'
import { Refunds, Settlements, Usage } from './payments'
import { Incidents, Probes } from './probes'

const SECTIONS: Record<EvidenceSection, [title: string, Body: (dossier: Dossier) => ReactNode]> = {
  probes: ['Probes', Probes],
  incidents: ['Incidents', Incidents],
  claims: ['Claims', Claims],
  domain: ['Domain', Domain],
  repository: ['Repository', Repository],
  usage: ['Usage', Usage],
  settlements: ['Settlements', Settlements],
  refunds: ['Refunds', Refunds],
  receipts: ['AP2 receipts', Receipts],
  reviews: ['Reviews', Reviews],
  complaints: ['Complaints', Complaints],
  assessments: ['Assessments', Assessments],
}

const SECTION_IDS = Object.keys(SECTIONS) as EvidenceSection[]

function Readings({ signals }: { signals: ScoredSignal[] }): ReactNode {
  return (
    <ul className="space-y-2 text-sm lg:pt-1.5">
      {signals.map((signal) => (
        <li key={signal.id}>
          <Rule id={ruleId(signal.id)}>{signal.label}</Rule>:{' '}
          <span className={signal.points === null ? 'text-muted italic' : 'font-semibold'}>
            {describeValue(signal)}
          </span>
          <span className="block text-xs text-muted wrap-anywhere">{signal.finding}</span>
        </li>
      ))}
    </ul>
  )
}

interface Props {
  card: Scorecard
  dossier: Dossier
  contests: Contest[]
}

/** Each kind of evidence, beside the signals that are read from it. */
export function EvidenceSections({ card, dossier, contests }: Props): ReactNode {
  const signals = uniqueBy(
    card.subScores.flatMap(({ signals }) => signals),
    ({ id }) => id,
  )
  return (
    <>
      <nav aria-label="On this page" className="mt-4 flex flex-wrap gap-x-4 text-sm">
        {SECTION_IDS.map((section) => (
          <a key={section} href={`#${section}`} className="link py-1">
            {SECTIONS[section][0]}
          </a>
        ))}
      </nav>
      {SECTION_IDS.map((section) => {
        const [title, Body] = SECTIONS[section]
        return (
          <Section key={section} id={section} title={title}>
            <div className="grid gap-x-12 gap-y-4 lg:grid-cols-[18rem_minmax(0,52rem)]">
              <Readings signals={signals.filter(({ id }) => SCORECARD.signals[id].evidence === section)} />
              <div className="min-w-0 space-y-3">
                <Body {...dossier} />
                {CONTESTED_BY[section].map((figure) => (
                  <ContestNote key={figure} contests={contests} figure={figure} />
                ))}
              </div>
            </div>
          </Section>
        )
      })}
    </>
  )
}
