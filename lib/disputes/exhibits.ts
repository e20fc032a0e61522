import { Refusal } from '@/lib/core/errors'
import { casePath } from '@/lib/core/paths'
import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import { isRepository } from '@/lib/policy/proofs'
import { spellTarget, type Target, type TargetOf } from '@/lib/policy/targets'
import type { Bureau } from '@/lib/reputation/bureau'
import { category } from './kinds/category'
import { exclusion } from './kinds/exclusion'
import { finding } from './kinds/finding'
import {
  type Disputable,
  type DisputableKind,
  type Exhibit,
  type Inquiry,
  indisputable,
  type Matter,
} from './kinds/kind'
import { ledger } from './kinds/ledger'
import { listing } from './kinds/listing'
import { probe } from './kinds/probe'
import { selectCases } from './records'

/** What an owner can dispute. A new kind is a file in `kinds/` and a line here. */
const DISPUTABLE: { [Kind in DisputableKind]: Disputable<Kind> } = {
  probe,
  exclusion,
  category,
  listing,
  ledger,
  finding,
}

export const DISPUTABLE_KINDS = Object.keys(DISPUTABLE) as DisputableKind[]

export function disputable<Kind extends DisputableKind>(kind: Kind): Disputable<Kind> {
  return DISPUTABLE[kind]
}

export function requireDisputable(target: Target): TargetOf<DisputableKind> {
  if (target.kind in DISPUTABLE) return target as TargetOf<DisputableKind>
  if (target.kind === 'audit')
    throw indisputable('A whole report cannot be disputed. Dispute one of its faults, or reply to it.')
  throw indisputable(`A ${target.kind} cannot be disputed. These can: ${DISPUTABLE_KINDS.join(', ')}.`)
}

/** An audit can be answered before any run is published. */
export async function latestRun(db: Queries): Promise<Run> {
  const run = await db.run.findFirst({
    where: { publishedAt: { not: null } },
    select: { id: true, asOf: true },
    orderBy: { id: 'desc' },
  })
  return run ?? { id: 0, asOf: new Date(0) }
}

/** The kinds of thing that can have been published of a subject. All but findings come from a service's runs. */
export function kindsIn({ subject, run }: Inquiry): DisputableKind[] {
  return isRepository(subject) || run.id === 0 ? ['finding'] : DISPUTABLE_KINDS
}

async function examine(inquiry: Inquiry, target: TargetOf<DisputableKind>): Promise<Matter | null> {
  return kindsIn(inquiry).includes(target.kind) ? disputable(target.kind).examine(inquiry, target) : null
}

export function unpublished(subject: string, target: Target): Refusal {
  return new Refusal(404, 'not_found', `Nothing that is published of ${subject} is ${spellTarget(target)}.`)
}

export async function requireMatter(inquiry: Inquiry, target: TargetOf<DisputableKind>): Promise<Matter> {
  const matter = await examine(inquiry, target)
  if (matter) return matter
  throw unpublished(inquiry.subject, target)
}

/** One thing that is public of a subject. A case makes its exhibit public, even of a private ledger entry. */
export async function requireExhibit(
  { db, now }: Bureau,
  subject: string,
  asked: Exclude<Target, { kind: 'finding' }>,
): Promise<Exhibit> {
  const inquiry = { db, run: await latestRun(db), now: now(), subject, proofs: [] }
  const target = requireDisputable(asked)
  const matter = await examine(inquiry, target)
  if (matter) return matter.exhibit
  const where = { subject, target: spellTarget(target) }
  const [disputed] = await selectCases(db, { where, orderBy: { id: 'desc' }, take: 1 })
  if (!disputed) throw unpublished(subject, target)
  return { ...disputed.exhibit, href: casePath(disputed.id) }
}
