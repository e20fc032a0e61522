import type { ReactNode } from 'react'
import { CASE_DAYS, type Remedy } from '@/lib/policy/cases'
import { describePowers } from '@/lib/policy/claims'
import { ROLE_IDS, ROLES, type Role } from '@/lib/policy/proofs'
import { RULES } from '@/lib/scoring/rules'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose, Terms, Topic } from '../ui/prose'

const PROVEN_BY: Record<Role, string> = {
  owner: "Proved the service's domain or, on a shared host, its path or repository.",
  wallet_holder:
    'Signed with a wallet that the service quotes, or that owns its identity. That gives no control, since one wallet can serve many strangers.',
  author: 'Proved a repository.',
}

const ACTS = {
  retire: {
    label: 'A retired endpoint',
    text: 'It is no longer probed, priced or counted as listed, and its past probes still count. Retirements are ignored if they would leave a service with nothing to probe.',
  },
  'test-wallets': {
    label: 'A test wallet',
    text: 'Its payments are not credited to the service that declared it, as demand or as usage. Its refunds still count.',
  },
}

const REMEDIES: Record<Remedy['kind'], { label: string; text: string }> = {
  probe: { label: 'A probe', text: 'Its failure is set aside and not counted. It never becomes a success.' },
  exclusion: {
    label: 'An exclusion',
    text: "What the disputed rule has taken from one payer's payments counts as independent. Later payments and other payers are screened as before.",
  },
  category: { label: 'A category', text: "The ruling's category, or none, replaces the classifier's." },
  listing: { label: 'A listing', text: 'It no longer speaks of that service. Other listings still do.' },
  ledger: { label: 'A ledger entry', text: 'The ledger voids it.' },
  finding: {
    label: "An audit's finding",
    text: 'It is dismissed in every version that has it. It stays visible, marked, and leaves the verdict.',
  },
  payment: {
    label: "A buyer's complaint",
    text: "It counts in AgentRank's dispute and complaint rates, and takes nothing from the trust score.",
  },
}

export function OwnerRules(): ReactNode {
  const roles = ROLE_IDS.map((role) => ({
    id: `role-${role}`,
    term: ROLES[role].label,
    definition: (
      <>
        {PROVEN_BY[role]} <span className="block text-muted">May {describePowers(role)}.</span>
      </>
    ),
  }))
  return (
    <Section id="owners" title="Owners and due process">
      <Prose>
        <p>
          A verified proof of a service earns {RULES.points.provenOwner} points of the trust score, and counts
          in AgentRank's Identity, for as long as it holds. It is checked again every night. A profile, a
          reply or a re-test moves no rating. An independent payer's review bears on AgentRank alone.
        </p>
      </Prose>
      <Entries entries={roles} />
      <Topic id="owner-acts" title="What an owner can take out">
        <Terms prefix="act" terms={ACTS} />
      </Topic>
      <Topic id="due-process" title="Cases and corrections">
        <Prose>
          <p>
            A case is public, and a written ruling is due in {CASE_DAYS.toRule} days. Until then the figure
            still counts. There is one appeal, within {CASE_DAYS.toAppeal} days, to a different reviewer. An
            upheld case enters the{' '}
            <Link href="/corrections" className="link">
              corrections log
            </Link>{' '}
            and bears on the next run. The evidence itself is never changed.
          </p>
        </Prose>
        <Terms prefix="remedy" terms={REMEDIES} />
      </Topic>
    </Section>
  )
}
