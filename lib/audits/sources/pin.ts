import type { Content } from '@/lib/analyser/content'
import { scopeOf } from '@/lib/analyser/identity'
import { readUpload } from '@/lib/analyser/intake/upload'
import type { AuditSource, Pinned } from '@/lib/policy/audits'
import type { Bureau } from '@/lib/reputation/bureau'
import { type Admit, loadContent, storeContent } from '../contents'
import { readGithubAddress } from './github/address'
import { fetchFolder } from './github/folder'
import { findHead, locate } from './github/locate'
import { findServer, type ServedList, servedBy } from './server'

async function pin(
  { db, now }: Bureau,
  source: AuditSource,
  content: Content,
  admit?: Admit,
): Promise<Pinned> {
  return { source, scope: await scopeOf(content), contentHash: await storeContent(db, content, now(), admit) }
}

async function pinList(bureau: Bureau, { source, toolsHash }: ServedList): Promise<Pinned> {
  return pin(bureau, source, await loadContent(bureau.db, toolsHash))
}

export async function pinGithub(bureau: Bureau, pasted: string, admit?: Admit): Promise<Pinned> {
  const source = await locate(bureau, readGithubAddress(pasted))
  return pin(bureau, source, await fetchFolder(bureau, source), admit)
}

export async function pinUpload(bureau: Bureau, bytes: Uint8Array, admit?: Admit): Promise<Pinned> {
  return pin(bureau, { kind: 'upload' }, await readUpload(bytes), admit)
}

/** The tool list that an indexed MCP server gave its latest confirmed probe. The server is not contacted. */
export async function pinServer(bureau: Bureau, pasted: string): Promise<Pinned> {
  return pinList(bureau, await findServer(bureau, pasted))
}

/** A source as it is now. Null for an upload, and for a repository that still stands at `seenCommit`. */
export async function pinAgain(
  bureau: Bureau,
  source: AuditSource,
  seenCommit: string | null,
): Promise<Pinned | null> {
  if (source.kind === 'upload') return null
  if (source.kind === 'mcp') return pinList(bureau, await servedBy(bureau, source.endpointId))
  const head = await findHead(bureau, source)
  return head.commit === seenCommit ? null : pin(bureau, head, await fetchFolder(bureau, head))
}
