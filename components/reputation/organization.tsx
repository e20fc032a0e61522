import type { ReactNode } from 'react'
import { organizationPath, withQuery } from '@/lib/core/paths'
import { PAGE_SIZE } from '@/lib/core/table'
import { formatCount, plural } from '@/lib/core/text'
import { POLICY } from '@/lib/protocols/reputation/policy'
import type { SignedOrganizationReport } from '@/lib/protocols/reputation/reports'
import { COLUMNS, Section } from '../ui/layout'
import { Pager } from '../ui/pager'
import { RulesLink } from '../ui/rule'
import { STAT_GRID, Stat } from '../ui/stat'
import { Block, Line } from './block'
import { MemberTable } from './members'
import { ProofBlock } from './proof'
import { SenderBlock } from './records'
import { STATE_IDS, STATES } from './state-badge'

export function Organization({
  envelope,
  page,
}: {
  envelope: SignedOrganizationReport
  page: number
}): ReactNode {
  const { anchor, members, counts, facts, self_dealing_excluded_90d, sender } = envelope.organization_report
  const path = organizationPath(anchor)
  // The few that have enrolled would be lost among a large domain's other hosts.
  const shown = members
    .toSorted(
      (one, other) => Number(one.enrollment === 'UNENROLLED') - Number(other.enrollment === 'UNENROLLED'),
    )
    .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
  return (
    <>
      <div id="counts" className={`${STAT_GRID} sm:grid-cols-4`}>
        {STATE_IDS.map((state) => (
          <Stat
            key={state}
            href={`/methodology#bureau-state-${state}`}
            label={STATES[state].label}
            value={formatCount(counts[state])}
            note={`of ${plural(members.length, 'member')}`}
          />
        ))}
      </div>
      <Section id="members" title="Members" aside="Every agent that we know of under this anchor">
        {shown.length > 0 && <MemberTable members={shown} />}
        <Pager
          page={page}
          total={members.length}
          hrefOf={(to) => `${withQuery(path, { page: to })}#members`}
        />
      </Section>
      <Section id="record" title="Across its members" aside={<RulesLink id="bureau" />}>
        <div className={COLUMNS}>
          <Block id="reputation-facts" title="Facts" aside={`Last ${POLICY.recordDays} days`}>
            <Line label="Members that joined" value={formatCount(counts.joined_90d)}>
              Those that the bureau first heard of. Cycling through fresh names would show here.
            </Line>
            <Line label="Contract violations reported" value={formatCount(facts.contract_violations_90d)} />
            <Line
              label="Attestations excluded as self-dealing"
              value={formatCount(self_dealing_excluded_90d)}
            >
              Members cannot vouch for each other.
            </Line>
          </Block>
          <SenderBlock sender={sender} />
          <ProofBlock
            envelope={envelope}
            asked={{ anchor }}
            paths={{ report: `/api/v1${path}/reputation` }}
          />
        </div>
      </Section>
    </>
  )
}
