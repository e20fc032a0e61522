import { sum } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { ORGANIZATION_REPORT, sealed } from '@/lib/protocols/reputation/envelope'
import type {
  EnrolmentState,
  Member,
  OrganizationReport,
  SignedOrganizationReport,
} from '@/lib/protocols/reputation/reports'
import { foldServiceId, isServiceId, ownerOf } from '@/lib/protocols/service-id'
import type { Stop } from '@/lib/scoring/reputation/events'
import { factsOf, recentFacts } from '@/lib/scoring/reputation/facts'
import { overviewOf } from '@/lib/scoring/reputation/figures'
import { recordOf } from '@/lib/scoring/reputation/record'
import { senderClassesOf } from '@/lib/scoring/reputation/sender'
import { windowStart } from '@/lib/scoring/reputation/shares'
import { bureauSigner } from '@/lib/signing/bureau-keys'
import type { Bureau } from './bureau'
import { type Issue, openIssue, senderRecordOf } from './issue'

interface Share {
  /** Null for one that is known only from stops that are too few to show. */
  member: Member | null
  violations: number
  selfDealing: number
  stops: Stop[]
}

async function shareOf(
  { eventsOf, now }: Issue,
  { id, knownSince, hasEvidence }: { id: string; knownSince: Date | null; hasEvidence: boolean },
): Promise<Share> {
  // Nightly results add nothing here, and a domain can have thousands of services with nothing else.
  const record = recordOf(hasEvidence ? await eventsOf(id) : [])
  const { state, standings } = overviewOf(record, now)
  const selfDealing = record.observations.filter(
    ({ kind, excluded, endedAt }) =>
      kind === 'excluded' && excluded === 'self_dealing' && endedAt > windowStart(now),
  )
  const isShownSender = Object.keys(senderClassesOf(record.stops, now)).length > 0
  const since = knownSince ?? (isShownSender ? new Date(record.stops[0]?.at ?? now) : null)
  return {
    member: since && {
      subject: id,
      basis: 'anchor',
      member_since: since.toISOString(),
      enrollment: state,
      ...(state !== 'UNENROLLED' && { capabilities: standings, portfolio_prior: false }),
    },
    violations: factsOf(recentFacts(record.observations, now)).contract_violations_90d,
    selfDealing: selfDealing.length,
    stops: record.stops,
  }
}

function unknownAnchor(given: string): Refusal {
  const anchor = isServiceId(given) ? ownerOf(given) : given
  const hint = anchor === given ? '' : ` An organization goes by its registrable domain: ${anchor}.`
  return new Refusal(404, 'not_found', `The bureau knows no organization by this anchor.${hint}`)
}

/** Every agent of one anchor, side by side. There is no pooled score, behind which a weak one could hide. */
export async function issueOrganizationReport(
  bureau: Bureau,
  given: string,
): Promise<SignedOrganizationReport> {
  const { config, db } = bureau
  const anchor = foldServiceId(given)
  const issue = await openIssue(bureau)
  const subjects = isServiceId(anchor)
    ? await db.subject.findMany({ where: { anchor }, orderBy: { id: 'asc' } })
    : []
  const shares: Share[] = []
  for (const subject of subjects) shares.push(await shareOf(issue, subject))
  const members = shares.flatMap(({ member }) => member ?? [])
  const countOf = (state: EnrolmentState): number =>
    members.filter(({ enrollment }) => enrollment === state).length
  const classes = senderClassesOf(
    shares.flatMap(({ stops }) => stops),
    issue.now,
  )
  if (members.length === 0 && Object.keys(classes).length === 0) throw unknownAnchor(anchor)
  const report: OrganizationReport = {
    anchor,
    anchor_kind: 'domain',
    members,
    former_members_90d: [],
    counts: {
      RATED: countOf('RATED'),
      UNPROVEN: countOf('UNPROVEN'),
      UNENROLLED: countOf('UNENROLLED'),
      WITHDRAWN: countOf('WITHDRAWN'),
      joined_90d: members.filter(({ member_since }) => Date.parse(member_since) > windowStart(issue.now))
        .length,
    },
    facts: { contract_violations_90d: sum(shares.map(({ violations }) => violations)) },
    self_dealing_excluded_90d: sum(shares.map(({ selfDealing }) => selfDealing)),
    sender: await senderRecordOf(bureau, issue, anchor, classes),
    ...issue.issued,
  }
  return sealed(await bureauSigner(db, config), ORGANIZATION_REPORT, report)
}
