import type { Queries } from '@/lib/db/client'
import { findProfile, type Profile } from './profile'
import { listRetests, type Retest } from './retests'
import { listRetirements, type Retirement } from './retirements'
import { listTestWallets, type TestWallet } from './test-wallets'

/** What a service's owners have said and asked for. None of it earns a point. */
export interface Declared {
  profile: Profile | null
  /** The latest of them. */
  retiredRoutes: Retirement[]
  retiredRouteCount: number
  testWallets: TestWallet[]
  latestRetest: Retest | null
}

export async function loadDeclared(db: Queries, serviceId: string): Promise<Declared> {
  const [profile, retired, testWallets, { retests }] = await Promise.all([
    findProfile(db, serviceId),
    listRetirements(db, serviceId),
    listTestWallets(db, serviceId),
    listRetests(db, serviceId, { offset: 0, limit: 1 }),
  ])
  const isBlank = Object.entries(profile ?? {}).every(([name, value]) => name === 'updatedAt' || !value)
  return {
    profile: isBlank ? null : profile,
    retiredRoutes: retired.retirements,
    retiredRouteCount: retired.total,
    testWallets,
    latestRetest: retests[0] ?? null,
  }
}
