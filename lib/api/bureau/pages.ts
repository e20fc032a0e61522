// What the site's pages show of the bureau. They issue the same reports as the API, from the same allowance.

import { Refusal } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import type { Report, SignedOrganizationReport, SignedReport } from '@/lib/protocols/reputation/reports'
import { type EnrolmentStep, listEnrolmentHistory } from '@/lib/queries/enrolment-history'
import type { Bureau } from '@/lib/reputation/bureau'
import { issueOrganizationReport } from '@/lib/reputation/organization'
import { issueReport } from '@/lib/reputation/report'
import { COSTS, limitRate } from './route'

export interface Reputation {
  envelope: SignedReport
  /** All that can be asked for, the best evidenced first. */
  capabilities: NonNullable<Report['capabilities']>
  history: EnrolmentStep[]
}

/** A page says this in the report's place. */
export interface Unissued {
  cause: 'unknown' | 'allowance' | 'failure'
  detail: string
}

async function attempt<Shown>(
  { config }: Bureau,
  headers: Headers,
  cost: number,
  issue: () => Promise<Shown>,
): Promise<Shown | Unissued> {
  try {
    await limitRate(config, { headers }, cost)
    return await issue()
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return { cause: 'unknown', detail: error.message }
    if (error instanceof Refusal && error.status === 429) return { cause: 'allowance', detail: error.message }
    log.error('A request failed', { event: 'request.failed', error })
    return { cause: 'failure', detail: "The cause is in the server's log." }
  }
}

/** With no capability asked for, it is the report on the best evidenced one. */
export function showReputation(
  bureau: Bureau,
  headers: Headers,
  asked: { subject: string; capability?: string },
): Promise<Reputation | Unissued> {
  return attempt(bureau, headers, COSTS.plain, async () => {
    const overview = await issueReport(bureau, { subject: asked.subject, capability: null })
    const { subject, capabilities = [] } = overview.report
    const capability = asked.capability ?? capabilities[0]?.capability
    const [envelope, history] = await Promise.all([
      capability === undefined ? overview : issueReport(bureau, { subject, capability }),
      listEnrolmentHistory(bureau.db, subject),
    ])
    return { envelope, capabilities, history }
  })
}

export function showOrganization(
  bureau: Bureau,
  headers: Headers,
  anchor: string,
): Promise<SignedOrganizationReport | Unissued> {
  return attempt(bureau, headers, COSTS.bulky, () => issueOrganizationReport(bureau, anchor))
}
