import type { Queries } from './client'

/** Waits for whoever else holds the name, and then holds it until the transaction ends. */
export async function lockName(tx: Queries, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`
}
