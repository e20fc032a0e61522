import { expect, it } from 'vitest'
import { classifyService } from '@/lib/scoring/categories/classify'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import { hasFixtures, readFixture } from './fixtures'

interface Entry {
  name: string
  meta: { category: string }
  about: { title?: string; description?: string }
}

/**
 * The categories that agree with each of Docker's labels, fixed before any result was seen. Labels that name
 * no subject (tools, business, integration, knowledge, boating) are left out. Never tune on this catalogue.
 */
const AGREES_WITH = new Map<string, CategoryId[]>(
  Object.entries({
    ai: ['ai-agents'],
    'ai-ml': ['ai-agents'],
    analytics: ['data-analytics'],
    automation: ['productivity', 'web-search'],
    blockchain: ['crypto'],
    code: ['developer-tools'],
    commerce: ['commerce'],
    communication: ['communication'],
    'cost-management': ['infrastructure'],
    crm: ['sales-marketing'],
    'data-analytics': ['data-analytics'],
    'data-visualization': ['data-analytics'],
    database: ['data-analytics'],
    'developer-tools': ['developer-tools'],
    development: ['developer-tools'],
    devops: ['infrastructure', 'developer-tools'],
    devtools: ['developer-tools'],
    documentation: ['developer-tools'],
    ecommerce: ['commerce'],
    finance: ['finance', 'commerce'],
    fintech: ['finance', 'commerce'],
    games: ['entertainment'],
    geospatial: ['travel'],
    healthcare: ['health'],
    infrastructure: ['infrastructure'],
    iot: ['infrastructure'],
    maps: ['travel'],
    media: ['media'],
    messaging: ['communication'],
    monitoring: ['infrastructure'],
    news: ['social-news'],
    payments: ['commerce'],
    productivity: ['productivity'],
    search: ['web-search'],
    security: ['security'],
    travel: ['travel'],
    video: ['media'],
    web: ['web-search'],
    'web-scraping': ['web-search'],
  }),
)

function classify({ name, about }: Entry) {
  const names = [name, about.title ?? '']
  const resource = { url: '', names, descriptions: [about.description ?? ''], capabilities: [] }
  return classifyService([resource]).service?.category
}

it.runIf(hasFixtures)('agrees with the categories that submitters chose in the Docker MCP catalogue', () => {
  const lines = readFixture('data/categories/docker-mcp-catalog.jsonl.gz').trim().split('\n')
  const entries = lines.map((line): Entry => JSON.parse(line))
  const classified = entries.flatMap((entry) => {
    const category = classify(entry)
    return category ? [{ category, label: entry.meta.category.toLowerCase() }] : []
  })
  const compared = classified.filter(({ label }) => AGREES_WITH.has(label))
  const agreed = compared.filter(({ category, label }) => AGREES_WITH.get(label)?.includes(category))

  // Over a third of the catalogue is filed under devops, so the other labels are also shown alone.
  const outsideDevops = ({ label }: { label: string }) => label !== 'devops'
  const share = (part: unknown[], whole: unknown[]) =>
    `${part.length} of ${whole.length} (${((100 * part.length) / whole.length).toFixed(1)}%)`
  console.log(
    `Docker catalogue: coverage ${share(classified, entries)}, agreement ${share(agreed, compared)}, ` +
      `outside devops ${share(agreed.filter(outsideDevops), compared.filter(outsideDevops))}`,
  )

  expect(classified.length / entries.length).toBeGreaterThan(0.64)
  expect(agreed.length / compared.length).toBeGreaterThan(0.59)
})
