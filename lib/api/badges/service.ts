import { z } from 'zod'
import { oneOf } from '@/lib/core/choices'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { followService } from '@/lib/queries/follow-service'
import { readInput } from '@/lib/queries/input'
import type { ServiceDetail } from '@/lib/queries/service'
import type { Handler } from '../bureau/route'
import { queryOf } from '../paging'
import { BADGE_HEADERS, type Cell, drawCells, GREY, INK } from './draw'
import { FIGURE_IDS, type FigureId, figuresOf, remarksOn, stalenessOf, TIER_COLOURS } from './figures'

const ACCENT = '#855600'

export const badgeQuery = z.object({
  show: oneOf(FIGURE_IDS)
    .default('tier')
    .describe('The figure that it shows: the tier, the trust score, uptime or AgentRank.'),
})

/** Only the tier has a colour of its own: no rule says which score is a good one. */
export function ratingCells(service: ServiceDetail, show: FigureId, edition: Edition, now: Date): Cell[] {
  const { label, value, sample } = figuresOf(service)[show]
  const figure = show === 'tier' ? `${value}` : `${label} ${value ?? 'not measured'}`
  const colour = show === 'tier' ? TIER_COLOURS[service.tier] : ACCENT
  const staleness = stalenessOf(service, edition, now)
  const remarks = [...(staleness ? [staleness] : []), ...remarksOn(service)]
  return [
    staleness ? [`Stale: ${figure}`, GREY] : [figure, value === null ? GREY : colour],
    [sample, INK],
    ...(remarks.length > 0 ? [[remarks.join(', '), GREY] satisfies Cell] : []),
  ]
}

/** An unknown service is drawn too, since an image has no other way to say what is wrong. */
export const getServiceBadge: Handler<{ id: string }> = async ({ config, db, now }, request, { id }) => {
  const { show } = readInput(badgeQuery, queryOf(request))
  const edition = await latestEdition(db)
  const lookup = await followService(db, edition, id)
  const send = (cells: Cell[], subject: string, status = 200): Response => {
    const name: Cell = [config.mode === 'sandbox' ? 'Assay sandbox' : 'Assay', INK]
    return new Response(drawCells([name, ...cells], subject), { status, headers: BADGE_HEADERS })
  }
  if (lookup.found === 'nothing') return send([['Not listed', GREY]], 'an unknown service', 404)
  if (lookup.found === 'waiting' || !edition) return send([['Not rated yet', GREY]], id)
  return send(ratingCells(lookup.service, show, edition, now()), lookup.service.id)
}
