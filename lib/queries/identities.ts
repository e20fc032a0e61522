import type { EvmChain } from '@/lib/core/networks'
import { cleanText } from '@/lib/core/text'
import type { Queries } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { select } from '@/lib/db/prepared'
import { isProvenAt } from '@/lib/ingest/erc8004/proven'
import { isTemplate } from '@/lib/protocols/erc8004/agent-listing'
import { type Tally, tallyFeedback } from '@/lib/protocols/erc8004/feedback'
import type { Finding } from '@/lib/protocols/erc8004/proof'
import type { Registration } from '@/lib/protocols/erc8004/registration'
import type { UriForm } from '@/lib/protocols/erc8004/uri'

const MAX_IDENTITIES = 20
const TEMPLATE_LENGTH = 200

export interface IdentityView {
  network: EvmChain
  agentId: string
  owner: string
  wallet: string | null
  name: string
  isActive: boolean | null
  file: {
    form: UriForm
    uri: string | null
    readAt: string | null
    problem: string | null
    templates: string[]
  }
  proof: { isProven: boolean; finding: Finding; checkedAt: string | null; confirmedAt: string | null }
  /** Null until it has been read, and for an identity that is not proven: that feedback is about a stranger. */
  feedback: (Tally & { isComplete: boolean }) | null
}

interface Row extends Pick<IdentityView, 'network' | 'agentId' | 'owner' | 'wallet'> {
  form: UriForm
  uri: string | null
  file: Registration | null
  readAt: Date | null
  problem: string | null
  isProven: boolean
  finding: Finding
  checkedAt: Date | null
  provenAt: Date | null
  isComplete: boolean | null
  tally: Tally | null
}

function viewOf(row: Row): IdentityView {
  const { network, agentId, owner, wallet, file, form, uri, problem, isProven, finding, isComplete } = row
  const time = (date: Date | null): string | null => date?.toISOString() ?? null
  const templates = (file?.services ?? [])
    .filter(({ protocol, address }) => protocol && isTemplate(address))
    .map(({ address }) => cleanText(address, TEMPLATE_LENGTH))
  return {
    network,
    agentId,
    owner,
    wallet,
    name: file?.name ?? '',
    isActive: file?.isActive ?? null,
    file: { form, uri: uri && cleanText(uri, uri.length), readAt: time(row.readAt), problem, templates },
    proof: { isProven, finding, checkedAt: time(row.checkedAt), confirmedAt: time(row.provenAt) },
    feedback: isProven && isComplete !== null ? { ...(row.tally ?? tallyFeedback([])), isComplete } : null,
  }
}

/** The ERC-8004 identities whose files name a service, the proven ones first and then the oldest. */
export async function listIdentities(db: Queries, serviceId: string): Promise<IdentityView[]> {
  const [{ asOf } = { asOf: null }] = await lookUp<{ asOf: Date | null }>(db)`
    SELECT max(as_of) AS "asOf" FROM runs WHERE EXISTS (SELECT FROM identity_claims WHERE service_id = ${serviceId})`
  if (!asOf) return []
  const rows = await select<Row>(db)`
    SELECT network, agent_id::text AS "agentId", owner, wallet, uri_form AS form, uri, file,
      file_read_at AS "readAt", file_problem AS problem, "isProven", finding, checked_at AS "checkedAt",
      proven_at AS "provenAt", has_all_feedback AS "isComplete", tally
    FROM (
      SELECT *, ${isProvenAt(new Date(asOf))} AS "isProven" FROM identity_claims WHERE service_id = ${serviceId}
      ORDER BY "isProven" DESC, agent_id, network LIMIT ${MAX_IDENTITIES}) AS claims
    JOIN identities USING (network, agent_id)
    ORDER BY "isProven" DESC, agent_id, network`
  return rows.map(viewOf)
}
