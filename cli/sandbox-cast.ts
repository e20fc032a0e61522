// What an operator would do for the sandbox's cast.
import { type Issuer, trustIssuer } from '@/lib/ap2/issuers'
import { normalAddress } from '@/lib/core/networks'
import type { Database } from '@/lib/db/client'
import { nameReviewer } from '@/lib/disputes/reviewers'
import { listReporter } from '@/lib/reputation/reporters'

/** A reporter that was ever listed is left as it is, so that an operator's removal holds. */
export async function listOnce(
  db: Database,
  reporters: { id: string; key: string }[],
  now: Date,
): Promise<void> {
  for (const reporter of reporters) {
    if ((await db.reporter.count({ where: { id: reporter.id } })) === 0) await listReporter(db, reporter, now)
  }
}

/** Likewise an issuer. */
export async function trustOnce(db: Database, issuers: Issuer[], now: Date): Promise<void> {
  const known = await db.ap2Issuer.findMany({ select: { id: true, role: true } })
  for (const issuer of issuers) {
    if (!known.some(({ id, role }) => id === issuer.id && role === issuer.role))
      await trustIssuer(db, issuer, now)
  }
}

export interface SandboxReviewer {
  /** A wallet's address. */
  who: string
  name: string
}

/** Likewise a reviewer, and a name that the operator has given to someone else. */
export async function nameOnce(db: Database, reviewers: SandboxReviewer[], now: Date): Promise<void> {
  for (const { who, name } of reviewers) {
    const known = [{ name }, { account: { wallets: { some: { address: normalAddress(who) } } } }]
    if ((await db.reviewer.count({ where: { OR: known } })) === 0) await nameReviewer(db, { who, name }, now)
  }
}
