import { themeTaxonomy } from '@/lib/api/dcat'
import { route } from '@/lib/api/respond'
import { siteContext } from '@/lib/runs/site-context'

export const GET = route(async () =>
  Response.json(themeTaxonomy(siteContext().config.publicUrl), {
    headers: { 'content-type': 'application/ld+json', 'access-control-allow-origin': '*' },
  }),
)
