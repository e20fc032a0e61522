import type { ReactNode } from 'react'
import { type ScoredOutcome, VALUES } from '@/lib/protocols/reputation/outcomes'
import { FORMULA, POLICY } from '@/lib/protocols/reputation/policy'
import { RULES } from '@/lib/scoring/rules'
import { OUTCOME_WORDS } from '../reputation/format'
import { STATE_IDS, STATES, StateBadge } from '../reputation/state-badge'
import { Code, Section } from '../ui/layout'
import { Entries, Prose, Topic } from '../ui/prose'
import { BureauChecks } from './bureau-checks'
import { BureauPolicy } from './bureau-policy'

const { halfLifeDays, valueWeight, unprovenBelow, z } = FORMULA
const { reputationBound, reputationAnchors } = RULES.tiers.proven

const ARITHMETIC = `w     = 2^(−age in days ÷ ${halfLifeDays})
a     = 1 + Σ w·v
b     = 1 + Σ w·(1 − v)
mean  = a ÷ (a + b)
sd    = √(mean·(1 − mean) ÷ (a + b + 1))
lcb   = max(0, mean − ${z}·sd)
n_eff = Σ w`

function Outcomes(): ReactNode {
  return (
    <Topic id="bureau-outcomes" title="What an outcome is worth">
      <table className="ledger compact">
        <thead className="sr-only">
          <tr>
            <th scope="col">Outcome</th>
            <th scope="col">Meaning</th>
            <th scope="col">Value</th>
          </tr>
        </thead>
        <tbody>
          {(Object.keys(VALUES) as ScoredOutcome[]).map((outcome) => (
            <tr key={outcome}>
              <th scope="row" className="font-mono sm:w-52">
                {outcome}
              </th>
              <td>{OUTCOME_WORDS[outcome]}</td>
              <td className="text-right">{VALUES[outcome].toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Prose>
        <p>
          An admitted failure always beats a silent one. The two value judgments are only for time and
          materials, and have {valueWeight} of the weight of any other event. Declining work, refusing it and
          being unreachable are counted apart, and never move the score.
        </p>
      </Prose>
    </Topic>
  )
}

function Formula(): ReactNode {
  return (
    <Topic id="bureau-formula" title="The score">
      <Prose>
        <p>
          Quality is scored for each capability of each agent. An interaction gives one event, with a value{' '}
          <code>v</code>: its caller's last verdict, or else what a reporter saw. The event's weight{' '}
          <code>w</code> halves every {halfLifeDays} days.
        </p>
        <Code>{ARITHMETIC}</Code>
        <p>
          The headline is the lower bound, <code>lcb</code>, and agents are ranked by it. It is withheld while
          the effective sample, <code>n_eff</code>, is under {unprovenBelow}. The prior is uniform, and there
          is no portfolio prior: an agent inherits nothing from its siblings. Evaluators are weighted equally,
          with no correction for bias.
        </p>
        <p>
          A reputation adds nothing to the trust score. A rated capability with a bound of {reputationBound}{' '}
          from {reputationAnchors} attester anchors is one of two ways to meet the last requirement of{' '}
          <a href="#tier-proven" className="link">
            Proven
          </a>
          .
        </p>
      </Prose>
    </Topic>
  )
}

export function BureauRules({ contactUrl }: { contactUrl: string }): ReactNode {
  const states = STATE_IDS.map((state) => ({
    id: `bureau-state-${state}`,
    term: <StateBadge state={state} />,
    definition: STATES[state].meaning,
  }))
  return (
    <Section
      id="bureau"
      title="The reputation bureau"
      aside={`Formula ${FORMULA.version}, policy ${POLICY.version}`}
    >
      <Prose>
        <p>
          A probe shows that a service answers. A reputation shows how its work went. Assay is a bureau under
          the Agent Reputations standard, 0.6.0: witnessed evidence goes into a ledger that is only ever
          appended to, and each report is computed from it and signed when it is asked for. Facts are kept on
          every service that we observe, and quality only on those that enrol. The rules are also{' '}
          <a href="/api/v1/bureau/policy" className="link">
            served as JSON
          </a>
          .
        </p>
      </Prose>
      <Entries entries={states} />
      <Outcomes />
      <Formula />
      <BureauPolicy />
      <BureauChecks contactUrl={contactUrl} />
    </Section>
  )
}
