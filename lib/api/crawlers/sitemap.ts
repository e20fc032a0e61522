// By sitemaps.org. A part may list only what is under its own folder, so each is this file with a query.
import { z } from 'zod'
import type { Slice } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { auditPath, listPath, servicePath } from '@/lib/core/paths'
import { LISTS } from '@/lib/policy/lists'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { readInput } from '@/lib/queries/input'
import { countPublicAudits, listPublicAudits, listServiceIds } from '@/lib/queries/sitemap'
import type { Bureau } from '@/lib/reputation/bureau'
import { COSTS, type Handler, limitRate } from '../bureau/route'
import { queryOf } from '../paging'
import { textReply } from './reply'

/** The protocol allows 50,000 and 50 MB, and the longest addresses would pass the second. */
const PART_SIZE = 10_000
const MAX_ADDRESS_LENGTH = 2047

const PART = /^(?:pages|(services|audits)-([1-9]\d{0,3}))$/

export const sitemapQuery = z.object({
  part: z
    .string()
    .regex(PART, { error: 'must be one that /sitemap.xml names' })
    .optional()
    .describe('A part that the index names. Without it, the answer is the index.'),
})

type Entry = [path: string, changedAt?: Date]

function xmlOf(root: 'sitemapindex' | 'urlset', site: string, entries: Entry[]): Response {
  const element = root === 'urlset' ? 'url' : 'sitemap'
  // An origin may hold these, though no escaped path does.
  const origin = site.replace(/[&'"]/g, (mark) => `&#${mark.charCodeAt(0)};`)
  const items = entries
    .filter(([path]) => site.length + path.length <= MAX_ADDRESS_LENGTH)
    .map(([path, changedAt]) => {
      const lastmod = changedAt ? `<lastmod>${changedAt.toISOString()}</lastmod>` : ''
      return `<${element}><loc>${origin}${path}</loc>${lastmod}</${element}>`
    })
  const opening = `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
  return textReply(
    ['<?xml version="1.0" encoding="UTF-8"?>', opening, ...items, `</${root}>`],
    'application/xml',
  )
}

async function listParts({ db, now }: Bureau, edition: Edition | null, size: number): Promise<Entry[]> {
  const numbered = (kind: string, count: number): string[] =>
    Array.from({ length: Math.ceil(count / size) }, (_, index) => `/sitemap.xml?part=${kind}-${index + 1}`)
  return [
    ['/sitemap.xml?part=pages'],
    ...numbered('services', edition?.summary.services ?? 0).map((path): Entry => [path, edition?.asOf]),
    ...numbered('audits', await countPublicAudits(db, now())).map((path): Entry => [path]),
  ]
}

async function listPart(
  { db, now }: Bureau,
  edition: Edition | null,
  kind: string,
  slice: Slice,
): Promise<Entry[]> {
  if (kind === 'audits')
    return (await listPublicAudits(db, now(), slice)).map(({ id, publishAt }) => [auditPath(id), publishAt])
  return edition
    ? (await listServiceIds(db, edition, slice)).map((id) => [servicePath(id), edition.asOf])
    : []
}

/** `pages` are the paths of the site's fixed pages. */
export function sitemapOf(pages: string[], size = PART_SIZE): Handler {
  return async (bureau, request) => {
    const { config, db } = bureau
    const { part } = readInput(sitemapQuery, queryOf(request))
    await limitRate(config, request, COSTS.bulky)
    const edition = await latestEdition(db)
    if (!part) return xmlOf('sitemapindex', config.publicUrl, await listParts(bureau, edition, size))
    const [, kind, number] = PART.exec(part) ?? []
    const entries: Entry[] = kind
      ? await listPart(bureau, edition, kind, { offset: (Number(number) - 1) * size, limit: size })
      : [
          ...pages.map((path): Entry => [path]),
          ...LISTS.map(({ id }): Entry => [listPath(id), edition?.asOf]),
        ]
    if (entries.length === 0) throw new Refusal(404, 'not_found', 'The sitemap has no such part.')
    return xmlOf('urlset', config.publicUrl, entries)
  }
}
