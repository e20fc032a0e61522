import type { EvidenceItem } from '@/client'
import { DAY_MS } from '@/lib/core/time'
import { type Database, Prisma } from '@/lib/db/client'
import { type Draft, holdLedger, onceKey } from '@/lib/ledger/append'
import { selectEntries } from '@/lib/ledger/read'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import type { Entry } from '@/lib/protocols/reputation/entries'
import { POLICY } from '@/lib/protocols/reputation/policy'

export const AGENT = 'agent.bench.test'
export const CAPABILITY = 'translate'
const OTHERS = Array.from({ length: 200 }, (_, index) => `other-${index}.test`)

/** Set-up that is not measured goes straight into the ledger, since these agents have no hosts to hold their keys. */
export async function enrolAll(db: Database): Promise<void> {
  const now = new Date()
  const detail = {
    submission: 'benchmark',
    key: '',
    key_source: '',
    signed_at: now.toISOString(),
    capabilities: [CAPABILITY],
    promises: [{ id: 'quick', class: 'mesh-verifiable' as const, text_digest: textDigest('Answers in 5 s') }],
    competitors: [],
  }
  const drafts = [AGENT, ...OTHERS].map(
    (subject): Draft => ({ action: 'enrolled', subject, capability: null, detail, once: onceKey(subject) }),
  )
  await holdLedger(db, ({ append }) => append(drafts, now))
}

/** Every other fact is the agent's, so that its entries lie spread through the ledger. Each caller stays within its ceiling. */
export function factAt(index: number, now: number): EvidenceItem {
  const nth = index >> 1
  const time = new Date(now - ((nth * 7_919_993) % (28 * DAY_MS))).toISOString()
  return {
    action: 'fact',
    subject: index % 2 === 0 ? AGENT : (OTHERS[nth % OTHERS.length] as string),
    detail: {
      interaction_id: `call-${index}`,
      capability: CAPABILITY,
      caller: `caller-${Math.floor(nth / POLICY.ceiling.derived)}.test`,
      started_at: time,
      ended_at: time,
      transport: 'OK',
      latency_ms: 50 + ((nth * 31) % 2000),
      promise_checks: [{ promise_id: 'quick', held: true }],
      derived_outcome: nth % 20 === 0 ? 'FAILED' : 'OK',
    },
  }
}

/** One in ten of the agent's calls. */
export async function attestSome(db: Database): Promise<number> {
  const facts = await selectEntries(db, Prisma.sql`subject = ${AGENT} AND action = 'fact' AND seq % 20 < 2`)
  const drafts = (facts as Entry<'fact'>[]).map(({ seq, subject, capability, detail }): Draft => {
    const { interaction_id, caller_anchor_hash = '', ended_at } = detail
    const verdict = {
      interaction_id,
      evaluator_anchor_hash: caller_anchor_hash,
      ended_at,
      signed_at: ended_at,
    }
    return {
      action: 'attested',
      subject,
      capability,
      detail: { ...verdict, submission: 'benchmark', form: 'fdbk-attest-v1', outcome: 'OK' },
      once: onceKey('benchmark', seq),
    }
  })
  return (await holdLedger(db, ({ append }) => append(drafts, new Date()))).length
}
