import type { Queries } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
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
  // Most owners have said nothing.
  const [has] = await lookUp<Record<'profile' | 'retirements' | 'testWallets' | 'retests', boolean>>(db)`
    SELECT EXISTS (SELECT FROM profiles WHERE service_id = ${serviceId}) AS profile,
      EXISTS (SELECT FROM retirements JOIN endpoints ON endpoints.id = endpoint_id WHERE service_id = ${serviceId}) AS retirements,
      EXISTS (SELECT FROM test_wallets WHERE service_id = ${serviceId}) AS "testWallets",
      EXISTS (SELECT FROM retests WHERE service_id = ${serviceId}) AS retests`
  const [profile, retired, testWallets, { retests }] = await Promise.all([
    has?.profile ? findProfile(db, serviceId) : null,
    has?.retirements ? listRetirements(db, serviceId) : { retirements: [], total: 0 },
    has?.testWallets ? listTestWallets(db, serviceId) : [],
    has?.retests ? listRetests(db, serviceId, { offset: 0, limit: 1 }) : { retests: [] },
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
