import { textDigestsOf } from '@/lib/ledger/references'
import { readTexts } from '@/lib/ledger/texts'
import type { PromiseClass } from '@/lib/protocols/reputation/outcomes'
import type { Bureau } from '@/lib/reputation/bureau'
import { loadEnrolments } from '@/lib/reputation/enrolments'
import type { Enrolment } from '@/lib/scoring/reputation/enrolment'

/** What a service last declared, in the form that an amendment must state it again. */
export interface Declaration {
  capabilities: string[]
  /** A text that has been removed from the ledger is null. */
  promises: { id: string; class: PromiseClass; text: string | null }[]
  competitors: string[]
}

export interface OwnEnrolment extends Pick<Enrolment, 'status' | 'enrolledAt' | 'withdrawal'> {
  declaration: Declaration | null
}

export async function loadEnrolment({ db, now }: Bureau, serviceId: string): Promise<OwnEnrolment> {
  const { status, enrolledAt, withdrawal, entries } = (await loadEnrolments(db, [serviceId], now()))(
    serviceId,
  )
  const latest = entries.findLast((entry) => entry.action !== 'withdrew')
  if (!latest) return { status, enrolledAt, withdrawal, declaration: null }
  const texts = await readTexts(db, textDigestsOf(latest))
  const { capabilities, competitors } = latest.detail
  const promises = latest.detail.promises.map(({ text_digest, ...promise }) => ({
    ...promise,
    text: texts.get(text_digest) ?? null,
  }))
  return { status, enrolledAt, withdrawal, declaration: { capabilities, promises, competitors } }
}
