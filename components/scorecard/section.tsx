import type { ReactNode } from 'react'
import { evidencePath } from '@/lib/core/paths'
import { formatCount, formatPercent } from '@/lib/core/text'
import { ROLES } from '@/lib/policy/proofs'
import type { ScoredService } from '@/lib/queries/services'
import { SCORECARD, type SubScoreId, type SubScoreRule } from '@/lib/scoring/scorecard/rules'
import type { Scorecard } from '@/lib/scoring/scorecard/scorecard'
import { AnswerLinks } from '../replies/proceedings'
import { ReplyList } from '../replies/reply-list'
import { EmptyState, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { RulesLink } from '../ui/rule'
import { BarLegend, ScoreBar } from './bar'
import { MAX_SCORE, PREDATES_SCORECARDS } from './format'
import { SubScoreRow } from './sub-score'

function capInForce({ subScores }: Scorecard, id: SubScoreId): SubScoreRule['cap'] {
  const cap = SCORECARD.subScores.find((rule) => rule.id === id)?.cap
  const isLifted = subScores.some(({ signals }) =>
    signals.some((signal) => signal.value && cap?.unlessAny.includes(signal.id)),
  )
  return isLifted ? undefined : cap
}

function Totals({ card: { score, coverage, ceiling } }: { card: Scorecard }): ReactNode {
  const totals = {
    Score: formatCount(score),
    Coverage: formatPercent(coverage),
    Ceiling: formatCount(ceiling),
  }
  return (
    <>
      <dl className="flex gap-x-7">
        {Object.entries(totals).map(([label, value]) => (
          <div key={label}>
            <dt className="eyebrow">{label}</dt>
            <dd className="text-2xl font-semibold tracking-tight">{value}</dd>
          </div>
        ))}
      </dl>
      <ScoreBar earned={score / SCORECARD.maxScore} coverage={coverage} className="my-2 h-3" />
      <p className="text-sm leading-relaxed">
        <strong className="font-semibold">{coverage < 1 ? 'A partial rating.' : 'A complete rating.'}</strong>{' '}
        <span className="text-muted">
          {coverage < 1
            ? `Signals worth ${formatPercent(coverage)} of the ${MAX_SCORE} points were measured. The rest add nothing, and could at most raise the score to ${formatCount(ceiling)}.`
            : `Every signal behind the ${MAX_SCORE} points was measured.`}
        </span>
      </p>
    </>
  )
}

/** The headline has them open. They are here too for a reader who came straight to the card. */
function Replies({ service: { proceedings } }: { service: ScoredService }): ReactNode {
  const [latest] = proceedings.replies
  return (
    latest && (
      <details className="mt-2">
        <summary className="text-sm text-accent">
          {ROLES[latest.party.role].label} replied to the rating
        </summary>
        <ReplyList replies={proceedings.replies} />
      </details>
    )
  )
}

export function ScorecardSection({
  service,
  serviceCount,
}: {
  service: ScoredService
  serviceCount: number
}): ReactNode {
  const { id, scorecard: card, agentRank, contests, proceedings } = service
  if (!card) {
    return (
      <Section id="agentrank" title="AgentRank">
        <EmptyState title="No scorecard yet">{PREDATES_SCORECARDS}</EmptyState>
      </Section>
    )
  }
  const aside = <RulesLink id="agentrank">Rules {card.version}</RulesLink>
  return (
    <Section id="agentrank" title="AgentRank" aside={aside}>
      <div className="grid gap-x-12 gap-y-5 xl:grid-cols-[18rem_minmax(0,1fr)]">
        <div className="max-w-xl">
          <Totals card={card} />
          <p className="mt-2 text-sm leading-6">
            {agentRank.rank !== null && (
              <>
                <Link href="/agentrank" className="link">
                  Place {formatCount(agentRank.rank)} of {formatCount(serviceCount)}
                </Link>{' '}
                ·{' '}
              </>
            )}
            <Link href={evidencePath(id)} className="link">
              All the evidence
            </Link>{' '}
            · <AnswerLinks of={proceedings} about="the scorecard" />
          </p>
          <Replies service={service} />
        </div>
        <figure className="min-w-0">
          <figcaption className="flex flex-wrap justify-between gap-x-6 gap-y-1 border-b border-ink/70 pb-1.5 text-xs text-muted">
            Sub-scores out of 100, with their weights. Open one for its signals.
            <BarLegend />
          </figcaption>
          {card.subScores.map((subScore) => (
            <SubScoreRow
              key={subScore.id}
              service={id}
              subScore={subScore}
              cap={capInForce(card, subScore.id)}
              contests={contests}
            />
          ))}
        </figure>
      </div>
    </Section>
  )
}
