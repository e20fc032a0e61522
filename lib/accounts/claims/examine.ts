import { addressOf, type Finding } from '@/lib/policy/claims'
import { isTenant } from '@/lib/protocols/service-id'
import type { Bureau } from '@/lib/reputation/bureau'
import type { ProofRow } from '../standing'
import { recheckWallet } from '../wallet-recheck'
import type { Check } from './check'
import { lookAt } from './look'
import { placesOf } from './places'
import { describeUnlisted, repositoriesOf } from './tenants'

export interface Examination {
  check: Check
  findings: Finding[]
}

/**
 * Any place will do, so one that we failed to read leaves the matter open. Otherwise the place where the token
 * last was decides: a dead web server does not excuse a DNS record that was taken down, nor the other way about.
 */
function conclude({ source }: ProofRow, findings: Finding[]): Check {
  const held = findings.find(({ outcome }) => outcome === 'holds')
  if (held) {
    const method = URL.canParse(held.place) ? 'file' : 'dns'
    return { outcome: 'holds', method, source: held.place, finding: held.finding }
  }
  const decisive =
    findings.find(({ outcome }) => outcome === 'unknown') ?? findings.find(({ place }) => place === source)
  if (!decisive || decisive.outcome === 'holds')
    return { outcome: 'gone', finding: 'The token was not found.' }
  return { outcome: decisive.outcome, finding: `${decisive.place}: ${decisive.finding}` }
}

/** Looks at whatever a proof rests on. The caller records that, but a smart wallet's former owner is put out here. */
export async function examine(bureau: Bureau, proof: ProofRow, asOf: Date): Promise<Examination> {
  const { kind, subject, holds } = proof
  if (kind === 'wallet') return { check: await recheckWallet(bureau, proof, asOf), findings: [] }
  const needsListing = kind === 'repository' && isTenant(subject)
  if (needsListing && !(await repositoriesOf(bureau.db, subject)).includes(holds))
    return { check: { outcome: 'gone', finding: describeUnlisted(subject, holds) }, findings: [] }
  const findings = await Promise.all(
    placesOf(bureau.config, proof).map(async (place) => ({
      place: addressOf(place),
      ...(await lookAt(bureau, proof, place)),
    })),
  )
  return { check: conclude(proof, findings), findings }
}
