import { createHmac } from 'node:crypto'
import type { Queries } from '@/lib/db/client'
import { ownerOf } from '@/lib/protocols/service-id'

/** Domains and wallets can be listed and tried one by one, so their hashes are salted with a secret. */
export interface Pseudonyms {
  /** Of the anchor that a service id belongs to. */
  anchor(serviceId: string): string
  /** Of anything else. The kind keeps unlike things apart. Hashes are stored, so what goes into one never changes. */
  of(kind: string, ...parts: string[]): string
}

export async function loadPseudonyms(db: Queries): Promise<Pseudonyms> {
  const { ledgerSalt } = await db.instance.findFirstOrThrow({ select: { ledgerSalt: true } })
  const of = (...parts: string[]): string =>
    `sha256:${createHmac('sha256', ledgerSalt).update(JSON.stringify(parts)).digest('hex')}`
  return { of, anchor: (serviceId) => of('anchor', ownerOf(serviceId)) }
}
