import type { ReactNode } from 'react'
import { groupBy, sum } from '@/lib/core/collections'
import { REASONS, type Reason } from '@/lib/core/verdicts'
import { RULES, TIER_LABELS, TIERS } from '@/lib/scoring/rules'
import { PARTS, SIGNALS } from '@/lib/scoring/signals'
import { LADDER, REQUIREMENTS, TIER_MEANINGS } from '@/lib/scoring/tiers'
import { IN_UPTIME, outcomeOf } from '@/lib/scoring/uptime'
import { TierBadge, VerdictLabel } from '../ui/badges'
import { Section } from '../ui/layout'
import { Entries, Prose, Topic } from '../ui/prose'

export function TierRules(): ReactNode {
  const entries = TIERS.map((tier) => {
    const below = LADDER.find((_, step) => LADDER[step + 1] === tier)
    const needs = [
      ...(below ? [`Everything that ${TIER_LABELS[below]} needs`] : []),
      ...REQUIREMENTS.filter((rule) => rule.tier === tier).map(({ text }) => text),
    ]
    const definition = (
      <>
        {TIER_MEANINGS[tier]}
        <ul className="text-muted">
          {needs.map((need) => (
            <li key={need} className="ml-4 list-disc">
              {need}
            </li>
          ))}
        </ul>
      </>
    )
    return { id: `tier-${tier}`, term: <TierBadge tier={tier} />, definition }
  })
  return (
    <Section id="tiers" title="Tiers">
      <Prose>
        <p>
          A tier is a checklist. Services are ranked by tier, then by trust score, and equal ratings share a
          rank.
        </p>
      </Prose>
      <Entries entries={entries} />
    </Section>
  )
}

export function ScoreRules(): ReactNode {
  return (
    <Section id="score" title="The trust score" aside={`Formula ${RULES.version}`}>
      <Prose>
        <p>
          The score adds up the signals below, out of 100. A signal that could not be measured adds nothing,
          and lowers the points shown as “measured” beside every score. A service with no counted run has no
          score.
        </p>
      </Prose>
      {PARTS.map((part) => {
        const signals = SIGNALS.filter((signal) => signal.part === part.id)
        const entries = signals.map(({ id, label, max, rule, cannotTell }) => ({
          id: `signal-${id}`,
          term: (
            <>
              {label} <span className="block text-xs text-muted">up to {max}</span>
            </>
          ),
          definition: (
            <>
              {rule}{' '}
              <span className="block text-muted">
                <span className="font-medium">It cannot tell:</span> {cannotTell}
              </span>
            </>
          ),
        }))
        return (
          <Topic
            key={part.id}
            id={`score-${part.id}`}
            title={`${part.label}, ${sum(signals.map(({ max }) => max))} points`}
          >
            <Entries entries={entries} />
          </Topic>
        )
      })}
    </Section>
  )
}

export function UptimeRules(): ReactNode {
  const groups = groupBy(
    Object.keys(REASONS) as Reason[],
    (reason) => `${REASONS[reason].verdict}-${outcomeOf(reason)}`,
  )
  const entries = [...groups].map(([id, reasons]) => {
    const [first = 'ok'] = reasons
    return {
      id: `verdict-${id}`,
      term: (
        <>
          <VerdictLabel verdict={REASONS[first].verdict} />{' '}
          <span className="block text-xs text-muted">{IN_UPTIME[outcomeOf(first)]}</span>
        </>
      ),
      definition: `${reasons.map((reason) => REASONS[reason].text).join('. ')}.`,
    }
  })
  return (
    <Section id="uptime" title="Uptime and verdicts">
      <Prose>
        <p>
          Uptime is confirmed runs ÷ counted runs, over the last {RULES.uptime.window} counted. A run that
          could not tell whether a service works is left out, and so is every failure of ours.
        </p>
        <p>
          A service is a host, or a tenant of a shared host. Its run is confirmed if any of its endpoints is.
          When none is, the endpoints that have confirmed before speak for it, so a stranger's bogus listing
          cannot sink it. An address that nobody vouches for, and that has never answered, counts only for a
          service that has no other. The share of working endpoints is shown beside its uptime.
        </p>
      </Prose>
      <Entries entries={entries} />
    </Section>
  )
}
