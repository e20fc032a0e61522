import type { ReactNode } from 'react'
import { formatCount, formatPercent, plural } from '@/lib/core/text'
import { METHODOLOGY } from '@/lib/scoring/scorecard/methodology'
import type { SubScoreRule } from '@/lib/scoring/scorecard/rules'
import type { SignalId } from '@/lib/scoring/scorecard/signals'
import { describeCap, describeDays, PROXY_NOTE, ruleId } from '../scorecard/format'
import { Code, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose, Topic } from '../ui/prose'
import { FigureHead } from '../ui/table'

const { version, maxScore, formula, subScores, signals, usage, receipts, incidents } = METHODOLOGY

function pointsOf({ points }: SubScoreRule): [SignalId, number][] {
  return Object.entries(points) as [SignalId, number][]
}

/** A signal that counts in several sub-scores is set out under the first. */
function homeOf(id: SignalId): SubScoreRule | undefined {
  return subScores.find(({ points }) => id in points)
}

function SignalRule({ id }: { id: SignalId }): ReactNode {
  const { source, curveText, fullSample, windowDays, provenance, cannotTell } = signals[id]
  return (
    <>
      {source}
      <span className="block">
        {curveText}{' '}
        {fullSample &&
          `With fewer than ${fullSample.size} ${fullSample.of}, the points shrink in proportion.`}
      </span>
      <span className="block text-muted">
        <span className="font-medium">It cannot tell:</span> {cannotTell}
      </span>
      <span className="block text-xs leading-6 text-muted">
        {describeDays(windowDays)} · Provenance:{' '}
        <a href={`#provenance-${provenance}`} className="term">
          {provenance}
        </a>{' '}
        · <code className="font-mono">{id}</code>
      </span>
    </>
  )
}

function SubScoreRules({ rule }: { rule: SubScoreRule }): ReactNode {
  const { id, label, weight, cap, isProxy } = rule
  const entries = pointsOf(rule).map(([signal, max]) => {
    const home = homeOf(signal)
    return {
      id: ruleId(home === rule ? signal : `${id}-${signal}`),
      term: (
        <>
          {signals[signal].label} <span className="text-xs whitespace-nowrap text-muted">up to {max}</span>
        </>
      ),
      definition:
        home === rule ? (
          <SignalRule id={signal} />
        ) : (
          <a href={`#${ruleId(signal)}`} className="term">
            As under {home?.label}
          </a>
        ),
    }
  })
  return (
    <Topic id={ruleId(id)} title={`${label}, ${weight}%`}>
      {(cap || isProxy) && <Prose>{cap ? describeCap(cap) : PROXY_NOTE}</Prose>}
      <Entries entries={entries} />
    </Topic>
  )
}

function Burdens(): ReactNode {
  const outages = incidents.outages
    .toReversed()
    .map(({ severity, fromRuns, burdenPerRun }) => [
      `A ${severity} outage: from ${plural(fromRuns, 'failed run')} in a row`,
      `${burdenPerRun} a run`,
    ])
  const findings = Object.entries(incidents.findings).map(([severity, burden]) => [
    `An upheld ${severity} finding`,
    String(burden),
  ])
  return (
    <table className="ledger">
      <FigureHead columns={['Incident', 'Burden']} />
      <tbody>
        {[...outages, ...findings].map(([incident, burden]) => (
          <tr key={incident}>
            <th scope="row">{incident}</th>
            <td className="text-right whitespace-nowrap">{burden}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function ScorecardRules(): ReactNode {
  const aside = (
    <>
      Rules {version},{' '}
      <a href="/api/pis/methodology" className="link">
        as JSON
      </a>
    </>
  )
  return (
    <Section id="agentrank" title="The AgentRank scorecard" aside={aside}>
      <Prose>
        <p>
          A tier says whether a service works.{' '}
          <Link href="/agentrank" className="link">
            AgentRank
          </Link>{' '}
          says how it compares, from 0 to {formatCount(maxScore)}, and has no bearing on its tier or trust
          score. It weighs {subScores.length} sub-scores, each the sum of its signals' points out of 100:{' '}
          {subScores.map(({ id, label, weight }, index) => (
            <span key={id}>
              {index > 0 && ', '}
              <a href={`#${ruleId(id)}`} className="term">
                {label}
              </a>{' '}
              {weight}%
            </span>
          ))}
          .
        </p>
        <Code>
          {Object.entries(formula)
            .map(([name, text]) => `${name.padEnd(8)} = ${text}`)
            .join('\n')}
        </Code>
        <p>
          A signal that was not measured adds nothing, and its points go to no other.{' '}
          <strong>Coverage</strong> is the share of all the points whose signals were measured, and the{' '}
          <strong>ceiling</strong> is the highest score that the others could still bring. A signal that was
          measured and earned 0 counts as covered, and lowers the ceiling. No score is shown without its
          coverage.
        </p>
        <p>
          Nothing is subtracted. Where less is better, as with disputes, refunds and incidents, a signal earns
          its points by being measured and low. Unmeasured, it earns none, so hiding it never raises a score.
          Nor does a declared field, a reply, or anything bought from this bureau.
        </p>
      </Prose>
      {subScores.map((rule) => (
        <SubScoreRules key={rule.id} rule={rule} />
      ))}
      <Topic id={ruleId('burdens')} title="The burden of incidents">
        <Prose>
          <p>
            An outage is a stretch of counted runs that failed, with no confirmed one between. The burdens of
            a service's incidents are added up, and the sum goes on the curve.
          </p>
        </Prose>
        <Burdens />
      </Topic>
      <Topic id={ruleId('usage')} title="How calls and payments are counted">
        <Prose>
          <ul>
            <li>
              Payments and witnessed calls are read over {usage.historyDays} days. One payer or caller counts
              for at most {usage.callsPerPartyDay} calls on a UTC day, so that it cannot be a crowd.
            </li>
            <li>
              Growth compares {usage.growthDays} whole UTC days with as many before. It is taken from a base
              of at least {usage.leastGrowthBase} calls, so that a handful is no boom.
            </li>
            <li>
              All of one caller's payments weigh at most {usage.settlementsPerParty} in the settlement
              figures.
            </li>
            <li>
              One buyer's AP2 mandates count for at most {receipts.successesPerBuyer} successes and one
              failure. A failure counts only if its error lies on the seller's side:{' '}
              <code>{receipts.sellersErrors.join(', ')}</code>.
            </li>
            <li>
              Refunds are measured only if a wallet's outflows were read as far as its inflows, to within{' '}
              {formatPercent(usage.outflowSlack)} of the window.
            </li>
          </ul>
        </Prose>
      </Topic>
    </Section>
  )
}
