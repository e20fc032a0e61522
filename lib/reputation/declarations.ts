import { Refusal } from '@/lib/core/errors'
import { canonicalJson, textDigest } from '@/lib/protocols/reputation/canonical'
import type { EnrolmentForm } from '@/lib/protocols/reputation/enrolment-forms'
import type { EnrolmentDetail } from '@/lib/protocols/reputation/entries'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { ownerOf } from '@/lib/protocols/service-id'
import type { Enrolment } from '@/lib/scoring/reputation/enrolment'

/** What an agent says of itself when it enrols or amends, as the ledger holds it. */
export type Declared = Pick<EnrolmentDetail, 'capabilities' | 'promises' | 'competitors'>

export function declaredIn({ capabilities, promises = [], competitors = [] }: EnrolmentForm): Declared {
  if (new Set(promises.map(({ id }) => id)).size < promises.length)
    throw new Refusal(422, 'invalid_input', 'promises must each have an id of their own.')
  return {
    capabilities: [...new Set(capabilities)],
    promises: promises.map(({ text, ...promise }) => ({ ...promise, text_digest: textDigest(text) })),
    competitors: [...new Set(competitors.map(ownerOf))],
  }
}

/** Order says nothing. */
export function isSameDeclaration(one: Declared, other: Declared): boolean {
  const textOf = ({ capabilities, promises, competitors }: Declared): string =>
    canonicalJson([capabilities, promises.map(canonicalJson), competitors].map((list) => list.toSorted()))
  return textOf(one) === textOf(other)
}

function requireRoom(what: string, names: string[], most: number): void {
  if (new Set(names).size <= most) return
  const message = `An agent may declare ${most} ${what} in all, counting those that it has dropped.`
  throw new Refusal(422, 'too_many_declared', message)
}

/** A promise keeps its meaning, or an agent could earn a record on an easy one and then reword it. */
export function requireConsistent({ capabilities, promises }: Declared, past: Enrolment): void {
  for (const promise of promises) {
    const earlier = past.promises.find(({ id }) => id === promise.id)
    if (earlier && (earlier.class !== promise.class || earlier.text_digest !== promise.text_digest)) {
      const message = `The promise "${promise.id}" was declared with another class or text. Give this one a new id.`
      throw new Refusal(409, 'promise_changed', message)
    }
  }
  requireRoom('capabilities', [...past.capabilities, ...capabilities], LIMITS.capabilitiesEver)
  requireRoom(
    'promises',
    [...past.promises, ...promises].map(({ id }) => id),
    LIMITS.promisesEver,
  )
}
