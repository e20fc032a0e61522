import { Refusal } from '@/lib/core/errors'
import { casePath } from '@/lib/core/paths'
import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import { spellTarget, type Target, type TargetOf } from '@/lib/policy/targets'
import type { Bureau } from '@/lib/reputation/bureau'
import { category } from './kinds/category'
import { exclusion } from './kinds/exclusion'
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
}

export const DISPUTABLE_KINDS = Object.keys(DISPUTABLE) as DisputableKind[]

export function disputable<Kind extends DisputableKind>(kind: Kind): Disputable<Kind> {
  return DISPUTABLE[kind]
}

export function requireDisputable(target: Target): TargetOf<DisputableKind> {
  if (target.kind in DISPUTABLE) return target as TargetOf<DisputableKind>
  throw indisputable(`A ${target.kind} cannot be disputed. These can: ${DISPUTABLE_KINDS.join(', ')}.`)
}

export async function requirePublishedRun(db: Queries): Promise<Run> {
  const run = await db.run.findFirst({
    where: { publishedAt: { not: null } },
    select: { id: true, asOf: true },
    orderBy: { id: 'desc' },
  })
  if (!run) throw new Refusal(404, 'not_found', 'Nothing has been published yet.')
  return run
}

function unpublished(subject: string, target: Target): Refusal {
  return new Refusal(404, 'not_found', `Nothing that is published of ${subject} is ${spellTarget(target)}.`)
}

export async function requireMatter(inquiry: Inquiry, target: TargetOf<DisputableKind>): Promise<Matter> {
  const matter = await disputable(target.kind).examine(inquiry, target)
  if (matter) return matter
  throw unpublished(inquiry.subject, target)
}

/** One thing that is public of a subject. A case makes its exhibit public, even of a private ledger entry. */
export async function requireExhibit({ db }: Bureau, subject: string, asked: Target): Promise<Exhibit> {
  const inquiry = { db, run: await requirePublishedRun(db), subject, proofs: [] }
  const target = requireDisputable(asked)
  const matter = await disputable(target.kind).examine(inquiry, target)
  if (matter) return matter.exhibit
  const where = { subject, target: spellTarget(target) }
  const [disputed] = await selectCases(db, { where, orderBy: { id: 'desc' }, take: 1 })
  if (!disputed) throw unpublished(subject, target)
  return { ...disputed.exhibit, href: casePath(disputed.id) }
}
