import type { Queries } from '@/lib/db/client'
import { textDigest } from '@/lib/protocols/reputation/canonical'

/** Keeps free text beside the chain, which holds only its digest, so that it can be removed. */
export async function storeTexts(db: Queries, texts: string[]): Promise<void> {
  if (texts.length === 0) return
  const data = texts.map((text) => ({ digest: textDigest(text), text }))
  await db.ledgerText.createMany({ data, skipDuplicates: true })
}

/** By digest. A text that has been removed is absent. */
export async function readTexts(db: Queries, digests: string[]): Promise<Map<string, string>> {
  if (digests.length === 0) return new Map()
  const rows = await db.ledgerText.findMany({ where: { digest: { in: digests }, text: { not: null } } })
  return new Map(rows.map(({ digest, text }) => [digest, text ?? '']))
}
