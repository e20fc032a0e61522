import type { ReactNode } from 'react'
import { formatPercent } from '@/lib/core/text'
import { DEMAND } from '@/lib/graph/rules'
import { COMPARISON, type ComparisonOutcome, type MeasureId } from '@/lib/scoring/comparison/rules'
import { RULES } from '@/lib/scoring/rules'
import { STRIP_RUNS } from '@/lib/scoring/uptime'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Prose, Terms, Topic } from '../ui/prose'

type Term = { label: string; text: string }

const { version, maxServices, runs, latency, agentRank, payersToTie } = COMPARISON
const LEVEL = formatPercent(COMPARISON.confidence)
const Z = COMPARISON.z.toFixed(2)

const OUTCOMES: Record<ComparisonOutcome, Term> = {
  leads: {
    label: 'Leads',
    text: 'The difference is larger than chance, or what we could not measure, would explain. A service is marked only if it leads every other that was measured.',
  },
  tied: {
    label: 'Statistically tied',
    text: 'There was enough evidence to show a large difference, and it showed none. That is not proof that they are equal. Several are tied only if each two of them are.',
  },
  too_little_evidence: {
    label: 'Too little evidence',
    text: 'Both have a figure, but one rests on too few runs or too little coverage to show either a lead or a tie.',
  },
  not_measured: {
    label: 'Not measured',
    text: 'One has no figure. It is never taken for zero, and nobody leads it.',
  },
}

const METHODS: Record<MeasureId, Term> = {
  uptime: {
    label: 'Uptime',
    text: `Newcombe's hybrid score interval for the difference of two proportions (Statistics in Medicine, 1998, method 10), at ${LEVEL}. One leads if the interval leaves out zero and each has ${runs.toLead} counted runs. If it takes in zero, they are tied once each has ${runs.toTie}. The range beside each uptime is its own ${LEVEL} Wilson interval.`,
  },
  trust: {
    label: 'Trust score',
    text: `Only liveness is sampled. So the interval of the difference is the gap in the other parts, plus ${RULES.points.liveness} × the interval above, with the same numbers of runs. A lead must also show in the published scores, and must last when the points are taken away that it earned on signals not measured in full for the other. The range beside each score puts its liveness at each end of its uptime's range.`,
  },
  agentRank: {
    label: 'AgentRank',
    text: `A partial scorecard lies somewhere from its score to its ceiling. One leads if its score is more than ${agentRank.margin} above the other's ceiling. Otherwise they are tied if their scores are within ${agentRank.tieWithin} and at least ${formatPercent(agentRank.coverageToTie)} of each was measured. This is a rule about what is unknown, and not a test of chance.`,
  },
  latency: {
    label: 'Latency',
    text: `The Mann–Whitney rank test on the times of the last ${STRIP_RUNS} runs, corrected for ties and continuity. One leads if z is above ${Z}, each has ${latency.runsToLead} timed runs, and its median is lower by both ${latency.marginMs} ms and ${formatPercent(latency.marginShare)}. Otherwise they are tied once each has ${runs.toTie}.`,
  },
  price: {
    label: 'Price',
    text: 'The lowest live quote in USDC is read and not sampled, so the lower leads and equal ones are tied. Nothing leads a ceiling, since the charge may be less. Two cheapest endpoints need not do the same job.',
  },
  payers: {
    label: 'Payers by standing',
    text: `The sign test, corrected for continuity, on the independent payers of the last ${DEMAND.windowDays} days, each counted by its standing. One leads if z is above ${Z} and none of the other's payers can have gone unseen. Otherwise they are tied if both were read in full and they have ${payersToTie} between them.`,
  },
}

export function ComparingRules(): ReactNode {
  return (
    <Section id="comparing" title="Comparing services" aside={`Rules ${version}`}>
      <Prose>
        <p>
          <Link href="/compare" className="link">
            A comparison
          </Link>{' '}
          holds up to {maxServices} services. It changes no rating, and names no overall winner. On each
          measure, each two services get one of four outcomes, which no third service can change.
        </p>
      </Prose>
      <Terms prefix="comparing" terms={OUTCOMES} />
      <Topic id="comparing-methods" title="The methods">
        <Terms prefix="comparing" terms={METHODS} />
      </Topic>
      <Topic id="comparing-limits" title="What it cannot tell">
        <Prose>
          <ul>
            <li>
              The tests take runs to be independent. An outage of several nights is not, so the intervals of a
              service that has had one are somewhat too narrow.
            </li>
            <li>
              Each test is at {LEVEL} by itself. Between services that are truly alike, about one test in
              twenty still finds a lead.
            </li>
            <li>
              Two ranges can overlap while one service leads, since it is their difference that is tested.
            </li>
            <li>
              Latency is timed from one place, once a night. Tiers and reviews are shown, and not tested.
            </li>
          </ul>
        </Prose>
      </Topic>
    </Section>
  )
}
