import { z } from 'zod'
import { tag } from '@/lib/protocols/reputation/fields'
import { readInput } from '@/lib/queries/input'
import { listCapabilities, listRanking } from '@/lib/queries/rankings'
import { declared, derived, measured } from '../labels'
import { pageHeaders, queryOf, readRunSlice } from '../paging'
import { envelope } from '../respond'
import type { Handler } from './route'

const asOf = measured(z.string(), 'The time of the run that ranked it')

export const capabilitySummary = z.object({
  capability: declared(z.string(), 'The tag, as an agent or a reporter gave it'),
  agents: derived(z.int(), 'Agents that have enrolled and have it'),
  rated: derived(z.int(), 'Those of them that are RATED for it'),
  asOf,
})

export const rankedAgent = z.object({
  rank: derived(z.int().nullable(), 'By lower bound. Null unless it is RATED.'),
  subject: measured(z.string(), "The agent's service id"),
  state: derived(z.string(), 'RATED, UNPROVEN or WITHDRAWN'),
  lcb: derived(z.number().nullable(), 'The lower bound. Null until it has been RATED.'),
  nEff: derived(z.number(), 'The effective number of events'),
  attesterAnchors: measured(z.int(), 'The anchors that have attested'),
  topAnchorShare: derived(z.number(), "The largest attester's share of attested interactions"),
  valueJudgmentShare: derived(z.number(), "The share of the pool's weight that is value judgments"),
  asOf,
})

export const rankingQuery = z.object({ capability: tag })

export const getCapabilities: Handler = async ({ db }, request) => {
  const { edition, slice } = await readRunSlice(db, request)
  const { capabilities, total } = await listCapabilities(db, edition, slice)
  const data = capabilities.map((summary) => ({ ...summary, asOf: edition.asOf.toISOString() }))
  return envelope(capabilitySummary, data, { headers: pageHeaders(request, slice, total) })
}

export const getRanking: Handler = async ({ db }, request) => {
  const { capability } = readInput(rankingQuery, queryOf(request))
  const { edition, slice } = await readRunSlice(db, request)
  const { agents, total } = await listRanking(db, edition, capability, slice)
  const data = agents.map(({ rank, subject, standing }) => ({
    rank,
    subject,
    state: standing.state,
    lcb: standing.lcb ?? null,
    nEff: standing.n_eff,
    attesterAnchors: standing.attester_anchors,
    topAnchorShare: standing.top_anchor_share,
    valueJudgmentShare: standing.value_judgment_share,
    asOf: edition.asOf.toISOString(),
  }))
  return envelope(rankedAgent, data, { headers: pageHeaders(request, slice, total) })
}
