import { z } from 'zod'
import { groupBy } from '@/lib/core/collections'
import { withTightHeap } from '@/lib/core/heap'
import { PAYMENT_SOURCES } from '@/lib/core/sources'
import { FlowTable } from '@/lib/graph/flow-table'
import { total } from '@/lib/graph/flows'
import type { ServiceDemand } from '@/lib/graph/report'
import { paymentsPart } from '../files'
import { graphInputsOf, type PaymentRow, paymentRow } from '../payment-rows'
import { type Checking, onTrust } from './checking'
import type { Paid } from './derive'
import { Expected, type Figures } from './findings'

const sourceRow = z.looseObject({
  id: z.string(),
  network: z.string().optional(),
  window: z.unknown().optional(),
})
const walletRow = z.looseObject({ network: z.string(), address: z.string() })
const amounts = z.object({ volume: z.string().regex(/^\d{1,100}$/) })
const readWallet = z.object({ payments: amounts, excluded: z.record(z.string(), amounts) })

/** All that a wallet's own row can show: what was not excluded is independent. */
function impliedBy(row: unknown): Figures {
  const { data } = readWallet.safeParse(row)
  if (!data) return {}
  const excluded = total(Object.values(data.excluded).map(({ volume }) => BigInt(volume)))
  return { 'independent.volume': String(BigInt(data.payments.volume) - excluded) }
}

async function screenAgain({ parts, formula, calendar }: Checking, network: string): Promise<Paid | null> {
  const [name, rows]: [string, PaymentRow[]] = [paymentsPart(network), []]
  const flows = new FlowTable()
  // No figure that is checked names a transaction, and they are most of the part.
  const take = (row: PaymentRow): unknown =>
    row.kind === 'flow' ? flows.add({ ...row, transactions: [] }) : rows.push(row)
  if (!(await parts.read(name, paymentRow, take))) return null
  return withTightHeap(async () =>
    onTrust(name, () => formula.fromPayments(graphInputsOf(network, rows, flows), calendar.asOf)),
  )
}

/**
 * Screens each network again, and holds the wallets to what that gives. Gives each service's demand on every network,
 * or null if one that the run read has no part here.
 */
export async function checkPayments(
  checking: Checking,
): Promise<((service: string) => ServiceDemand[]) | null> {
  const { rows, parts, findings } = checking
  const sources = new Map<string | undefined, z.infer<typeof sourceRow>>()
  for await (const source of rows('sources', sourceRow)) sources.set(source.network, source)

  const wallets = new Expected<Figures>('wallets', findings)
  const unchecked = new Set<string>()
  const demands: Paid['demands'][] = []
  for (const [id, { network }] of Object.entries(PAYMENT_SOURCES)) {
    const source = sources.get(network)
    if (!source?.window && !parts.has(paymentsPart(network))) continue
    const paid = await screenAgain(checking, network)
    if (!paid) {
      unchecked.add(network)
      continue
    }
    findings.compare(`source ${id}`, source, paid.source)
    for (const [address, figures] of paid.wallets) wallets.set(`wallet ${network} ${address}`, figures)
    demands.push(paid.demands)
  }

  for await (const row of rows('wallets', walletRow)) {
    const subject = `wallet ${row.network} ${row.address}`
    findings.compare(
      subject,
      row,
      unchecked.has(row.network) ? impliedBy(row) : (wallets.take(subject) ?? {}),
    )
  }
  wallets.finish()
  const byService = groupBy(demands.flat(), ([service]) => service)
  return unchecked.size > 0 ? null : (service) => byService.get(service)?.map(([, demand]) => demand) ?? []
}
