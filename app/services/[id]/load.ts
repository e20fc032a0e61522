import { headers } from 'next/headers'
import { z } from 'zod'
import { listClaims } from '@/lib/accounts/claims/read'
import { accountIn } from '@/lib/api/accounts/credentials'
import { readerOf } from '@/lib/api/audits/reading'
import { showReputation } from '@/lib/api/bureau/pages'
import { listServiceAudits } from '@/lib/audits/views/tool-audits'
import { servicePath, withQuery } from '@/lib/core/paths'
import { DEFAULT_TREND_WINDOW } from '@/lib/core/trend-windows'
import { mayHide } from '@/lib/disputes/hide'
import { loadDeclared } from '@/lib/owners/declared'
import { listAlternatives } from '@/lib/queries/alternatives'
import { loadAnswers } from '@/lib/queries/answers'
import { loadServiceNews } from '@/lib/queries/changes'
import { listDemand } from '@/lib/queries/demand'
import type { Edition } from '@/lib/queries/edition'
import { listEndpoints } from '@/lib/queries/endpoints'
import { listIdentities } from '@/lib/queries/identities'
import { pageNumber, sliceOf } from '@/lib/queries/input'
import { listPastRatings } from '@/lib/queries/past-ratings'
import type { ServiceDetail } from '@/lib/queries/service'
import { listTrends, type ServiceTrends } from '@/lib/queries/trends'
import { trendQuery } from '@/lib/queries/trends-runs'
import { worstAudit } from '@/lib/queries/worst-audit'
import { siteBureau } from '@/lib/runs/site-context'

const AUDITS_SHOWN = { offset: 0, limit: 5 }
const TIER_CHANGES_SHOWN = { offset: 0, limit: 10 }
const ALTERNATIVES_SHOWN = 6

const { page } = pageNumber.shape

/** `page` is that of its endpoints. */
export const pageQuery = z.object({ page, reviews: page, replies: page, ...trendQuery.shape })
export type PageQuery = z.infer<typeof pageQuery>

/** The page's address, with no parameter that is at its default. */
export function addressOf(id: string, query: PageQuery): string {
  const chosen = Object.entries(query).filter(([, value]) => value !== 1 && value !== DEFAULT_TREND_WINDOW)
  return withQuery(servicePath(id), Object.fromEntries(chosen))
}

type Of<Load extends (...args: never[]) => unknown> = Awaited<ReturnType<Load>>

interface Sections {
  /** The page of endpoints asked for, and the first page, which has those that have worked most. */
  listed: Of<typeof listEndpoints>
  best: Of<typeof listEndpoints>['endpoints']
  audits: Of<typeof listServiceAudits>
  worstAudit: Of<typeof worstAudit>
  trends: ServiceTrends
  tierChanges: Of<typeof listPastRatings>
  news: Of<typeof loadServiceNews>
  alternatives: Of<typeof listAlternatives>
  demand: Of<typeof listDemand>
  answers: Of<typeof loadAnswers>
  reputation: Of<typeof showReputation>
  proofs: Of<typeof listClaims>
  declared: Of<typeof loadDeclared>
  identities: Of<typeof listIdentities>
  isReviewer: boolean
}

export async function loadSections(
  edition: Edition,
  service: ServiceDetail,
  query: PageQuery,
): Promise<Sections> {
  const [bureau, sent, { id }] = [siteBureau(), await headers(), service]
  const { db } = bureau
  const first = listEndpoints(db, edition, id, sliceOf(1))
  const audits = listServiceAudits(readerOf(bureau), id, AUDITS_SHOWN)
  const loading: { [Name in keyof Sections]: Promise<Sections[Name]> } = {
    listed: query.page === 1 ? first : listEndpoints(db, edition, id, sliceOf(query.page)),
    best: first.then(({ endpoints }) => endpoints),
    audits,
    // Most services have one tool list or none, and then there is nothing more to read.
    worstAudit: audits.then(({ free }) =>
      free.total > 1 ? worstAudit(readerOf(bureau), id) : (free.toolLists[0]?.audit ?? null),
    ),
    trends: listTrends(db, edition, [service], query.window).then(([trends]) => trends as ServiceTrends),
    tierChanges: listPastRatings(db, edition, { serviceId: id, changesOnly: true }, TIER_CHANGES_SHOWN),
    news: loadServiceNews(db, edition, id),
    alternatives: listAlternatives(db, edition, service.id, { limit: ALTERNATIVES_SHOWN }),
    demand: listDemand(db, edition, id),
    answers: loadAnswers(db, service, { reviews: sliceOf(query.reviews), replies: sliceOf(query.replies) }),
    reputation: showReputation(bureau, sent, { subject: id }),
    proofs: listClaims(db, id),
    declared: loadDeclared(db, id),
    identities: listIdentities(db, id),
    isReviewer: accountIn(bureau, sent).then((account) => mayHide(bureau, account, { subject: id })),
  }
  return Object.fromEntries(
    await Promise.all(Object.entries(loading).map(async ([name, part]) => [name, await part])),
  )
}
