import type { Attempts, GuardedSite, Sent } from '../database-guards'

export interface Scene {
  rightful: Sent
  refused: Attempts
  /** How the second of two requests at once differs from the first, if it does. */
  racer?: Sent
}

export interface Write {
  route: string
  /** Tells apart the rows of one route. */
  of?: string
  prepare(guarded: GuardedSite): Promise<Scene>
  /** The answers to two rightful requests at once, in order of status. */
  twice: [string | RegExp, string | RegExp]
  /** The tables that the two change between them, and by how many rows each grows. */
  changes: Record<string, number>
  /** The answer to the same request afterwards, where its credential works once. */
  replayed?: string
}

export type Service = Awaited<ReturnType<GuardedSite['service']>>

/** A request that a service's owner may make. */
export function byOwner(
  ask: (service: Service, guarded: GuardedSite) => Sent | Promise<Sent>,
  toAnotherOwner = '403 not_owner',
): Write['prepare'] {
  return async (guarded) => {
    const service = await guarded.service()
    return {
      rightful: { as: service.owner, params: { id: service.id }, ...(await ask(service, guarded)) },
      refused: await guarded.withoutSessionOf(service.owner, toAnotherOwner),
    }
  }
}

/** A request that two reviewers make at once. */
export function byReviewers(
  ask: (service: Service, guarded: GuardedSite) => Promise<Sent>,
): Write['prepare'] {
  return async (guarded) => {
    const [service, [first, second]] = [await guarded.service(), guarded.reviewers]
    return {
      rightful: { as: first, ...(await ask(service, guarded)) },
      racer: { as: second },
      refused: {
        ...(await guarded.withoutSessionOf(first, '403 not_reviewer')),
        "the service's owner": [{ as: service.owner }, '403 not_reviewer'],
      },
    }
  }
}

export function refusing(scene: Scene, more: Attempts): Scene {
  return { ...scene, refused: { ...scene.refused, ...more } }
}
