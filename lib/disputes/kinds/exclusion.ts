import { holdsOn } from '@/lib/accounts/sessions'
import { formatUsdc } from '@/lib/core/money'
import { walletPath, withQuery } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { Prisma } from '@/lib/db/client'
import type { Exclusion, ServiceDemand } from '@/lib/graph/report'
import { EXCLUSIONS } from '@/lib/graph/rules'
import { isCredited } from '@/lib/graph/ties'
import { givesControl } from '@/lib/policy/case-parties'
import type { PublicProof } from '@/lib/policy/proofs'
import { spellTarget, type TargetOf } from '@/lib/policy/targets'
import { lastDefeat } from '../precedents'
import type { Disputable, Fact, Inquiry } from './kind'
import { reread } from './reread'

const CITED = { payments: 3, links: 6 }

type Target = TargetOf<'exclusion'>
type Seller = Pick<Target, 'network' | 'wallet'>
type Row = Omit<Target, 'kind' | 'rule'> & { exclusion: Exclusion }

/** Never a borrowed wallet: what is excluded from that is its holder's affair. */
async function creditedWallets({ db, run, subject }: Inquiry): Promise<Seller[]> {
  const rows = await db.serviceDemand.findMany({ where: { runId: run.id, serviceId: subject } })
  return rows.flatMap(({ network, demand }) =>
    (demand as unknown as ServiceDemand).wallets
      .filter(({ tie }) => isCredited(tie))
      .map(({ address }) => ({ network, wallet: address })),
  )
}

function speaksFor(proof: PublicProof, { network, wallet }: Seller): boolean {
  const held = { network: proof.network ?? '', address: proof.holds }
  return givesControl(proof) || holdsOn(held, { network, address: wallet })
}

function selectExclusions({ db, run }: Inquiry, sellers: Seller[], rest: Prisma.Sql): Promise<Row[]> {
  return db.$queryRaw`
    SELECT network, wallet, payer, exclusion
    FROM json_to_recordset(${JSON.stringify(sellers)}::json) AS sellers (network text, wallet text)
      JOIN payer_ratings USING (network, wallet), jsonb_array_elements(exclusions) AS exclusion
    WHERE run_id = ${run.id} AND exclusion ->> 'rule' <> 'payer_unknown' ${rest}`
}

function titleOf({ exclusion: { count, rule } }: Row): string {
  return `${plural(count, 'payment')} excluded as “${EXCLUSIONS[rule].label}”`
}

function factsOf({ wallet, payer, exclusion }: Row): Fact[] {
  const { rule, volume, via } = exclusion
  const facts: Fact[] = [
    ['Payer', payer],
    ['Seller', wallet],
    ['Excluded', formatUsdc(volume)],
    ['Rule', EXCLUSIONS[rule].text],
    ['By way of', via.filter((address) => address !== wallet).join('\n')],
  ]
  return facts.filter(([, value]) => value)
}

/** Payments that a rejected case covered stay excluded, however many follow them. */
async function settledUntil({ db, subject, proofs }: Inquiry, target: Target): Promise<string | undefined> {
  const lost = await lastDefeat(db, { subject, target: spellTarget(target) }, proofs.some(givesControl))
  return lost?.remedy.kind === 'exclusion' ? lost.remedy.until : undefined
}

export const exclusion: Disputable<'exclusion'> = {
  heading: 'Excluded payments',
  whenNone:
    'The latest run excluded no known payer from a wallet that you speak for and it is credited from.',

  async list(inquiry, { offset, limit }) {
    const sellers = (await creditedWallets(inquiry)).filter((seller) =>
      inquiry.proofs.some((proof) => speaksFor(proof, seller)),
    )
    const largestFirst = Prisma.sql`
      ORDER BY (exclusion ->> 'volume')::numeric DESC, wallet, payer, exclusion ->> 'rule' OFFSET ${offset} LIMIT ${limit}`
    return (await selectExclusions(inquiry, sellers, largestFirst)).map((row) => {
      const { exclusion, ...parties } = row
      return {
        target: { kind: 'exclusion', ...parties, rule: exclusion.rule },
        title: titleOf(row),
        note: `${formatUsdc(exclusion.volume)} from ${row.payer}`,
      }
    })
  },

  async examine(inquiry, target) {
    const { network, wallet, payer, rule } = target
    const named = Prisma.sql`
      AND network = ${network} AND wallet = ${wallet} AND payer = ${payer} AND exclusion ->> 'rule' = ${rule}`
    const [row] = await selectExclusions(inquiry, await creditedWallets(inquiry), named)
    if (!row) return null
    const { _max } = await inquiry.db.transfer.aggregate({
      where: { network, recipient: wallet, payer, at: { lte: inquiry.run.asOf }, evidence: { not: 'plain' } },
      _max: { at: true },
    })
    const until = (_max.at ?? inquiry.run.asOf).toISOString()
    const after = await settledUntil(inquiry, target)
    const span = `${after ? `after ${formatTime(after)} and ` : ''}up to ${formatTime(until)}`
    const { payments, links } = row.exclusion
    return {
      exhibit: {
        title: titleOf(row),
        href: `${withQuery(walletPath({ network, address: wallet }), { rule })}#payers`,
        facts: [...factsOf(row), ['Last paid', formatTime(until)]],
        version: until,
        transactions: [...new Set([...links.slice(0, CITED.links), ...payments.slice(0, CITED.payments)])],
      },
      reserved: {
        to: (proof) => speaksFor(proof, target),
        why: 'This concerns a wallet that you have not signed with. To dispute it, claim with that wallet or prove the domain.',
      },
      reliefFor: () => ({
        remedy: { ...target, after, until },
        effect: `What this rule took from the payments of ${payer} ${span} counts as independent. Later ones are screened as usual.`,
      }),
    }
  },

  remeasure: (bureau, { remedy, exhibit, signal }) =>
    reread({ ...bureau, signal }, remedy, exhibit.transactions ?? []),
}
