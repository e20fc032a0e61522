import { cleanText, plural } from '@/lib/core/text'
import type { AuditReport } from '@/lib/policy/audits'

const LENGTHS = { title: 200, name: 64, description: 300, searchText: 60_000 }

type Titled = Pick<AuditReport, 'source' | 'analysis'>

/** With no slash, dot or bracket, it cannot be read as a repository or a host. */
function plainWords(text: string): string {
  return text.replace(/[^\p{L}\p{M}\p{N}-]+/gu, ' ').trim()
}

function describeUpload({ kind, skills, toolCount }: AuditReport['analysis']): string {
  if (kind === 'tools') return plural(toolCount ?? 0, 'MCP tool')
  const name = plainWords(cleanText(skills[0]?.name, LENGTHS.name))
  if (!name) return plural(skills.length, 'skill')
  return skills.length === 1 ? name : `${name} and ${plural(skills.length - 1, 'other skill')}`
}

function nameOf({ source, analysis }: Titled): string {
  if (source.kind === 'upload') return `Unattributed upload: ${describeUpload(analysis)}`
  if (source.kind === 'mcp') return source.url.replace(/^https?:\/\//i, '')
  const { repository, path, ref, commit } = source
  const place = repository.replace('github.com/', '') + (path && `/${path}`)
  return ref === null ? place : `${place} at ${ref === commit ? commit.slice(0, 7) : ref}`
}

/** It begins with where the content came from, which no file can choose. */
export function titleOf(report: Titled): string {
  return cleanText(nameOf(report), LENGTHS.title)
}

/** In lower case. It holds nothing of the findings, which may be in preview. */
export function searchTextOf(report: Titled): string {
  const { source, analysis } = report
  const declared = [
    ...analysis.skills.map(({ name }) => cleanText(name, LENGTHS.name)),
    ...analysis.skills.map(({ description }) => cleanText(description, LENGTHS.description)),
  ]
  const words =
    source.kind === 'upload'
      ? declared.map(plainWords)
      : [source.kind === 'github' ? `${source.repository}/${source.path}` : source.service, ...declared]
  return cleanText([titleOf(report), ...words].join(' '), LENGTHS.searchText).toLowerCase()
}
