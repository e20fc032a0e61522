import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import type { TokenKind } from '@/lib/policy/claims'
import { foldServiceId, isServiceId, isTenant } from '@/lib/protocols/service-id'
import { isKnown } from '@/lib/reputation/known'
import { describeUnlisted, prefixOf, repositoriesOf } from './tenants'

/** Something that a token could prove. */
export interface Claimable {
  kind: TokenKind
  subject: string
  holds: string
}

export interface Wish {
  kind: TokenKind
  service?: string
  repository?: string
}

/** The service that an id names today, or null if we know of none. */
export async function findClaimedService(db: Queries, id: string): Promise<string | null> {
  if (!isServiceId(id)) return null
  const alias = await db.serviceAlias.findUnique({ where: { id } })
  return alias?.serviceId ?? ((await isKnown(db, id)) ? id : null)
}

export async function requireClaimedService(db: Queries, id: string): Promise<string> {
  const service = await findClaimedService(db, foldServiceId(id))
  if (service === null) throw new Refusal(404, 'not_found', 'No service has this id.')
  return service
}

/** The proofs that would give control of a service. */
export async function claimablesOf(db: Queries, subject: string): Promise<Claimable[]> {
  if (!isTenant(subject)) return [{ kind: 'domain', subject, holds: subject }]
  const [prefix, repositories] = await Promise.all([prefixOf(db, subject), repositoriesOf(db, subject)])
  return [
    ...(prefix === null ? [] : [{ kind: 'path' as const, subject, holds: prefix }]),
    ...repositories.map((holds) => ({ kind: 'repository' as const, subject, holds })),
  ]
}

function whyNot(subject: string, { kind, repository = '' }: Wish): Refusal {
  if (!isTenant(subject))
    return new Refusal(422, 'not_a_tenant', `${subject} is not a tenant of a shared host. Prove its domain.`)
  if (kind === 'repository')
    return new Refusal(422, 'repository_not_listed', describeUnlisted(subject, repository))
  if (kind === 'path') return new Refusal(422, 'no_own_path', `We know no path that is ${subject}'s alone.`)
  return new Refusal(
    422,
    'shared_host',
    `${subject} is a tenant of a shared host, whose domain is not its own. Prove its path or its repository.`,
  )
}

export async function requireClaimable(db: Queries, wish: Wish): Promise<Claimable> {
  const { kind, service, repository } = wish
  if ((kind === 'repository') !== (repository !== undefined))
    throw new Refusal(
      422,
      'invalid_input',
      'repository must be given when kind is repository, and only then.',
    )
  if (service === undefined) {
    if (repository) return { kind, subject: repository, holds: repository }
    throw new Refusal(422, 'invalid_input', `service must be given when kind is ${kind}.`)
  }
  const subject = await findClaimedService(db, service)
  if (subject === null) throw new Refusal(404, 'not_found', `No source lists ${service}. Submit it first.`)
  const fits = (one: Claimable): boolean => one.kind === kind && one.holds === (repository ?? one.holds)
  const claimable = (await claimablesOf(db, subject)).find(fits)
  if (!claimable) throw whyNot(subject, wish)
  return claimable
}
