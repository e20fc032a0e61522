import { SECTIONS } from '@/components/shell/sections'
import { sitemapOf } from '@/lib/api/crawlers/sitemap'
import { readRoute } from '@/lib/api/read-route'

export const dynamic = 'force-dynamic'

const pages = SECTIONS.flatMap((section) => section.pages.map(({ href }) => href))

export const GET = readRoute(sitemapOf(pages.filter((path) => !/^\/(dashboard|operator)/.test(path))))
