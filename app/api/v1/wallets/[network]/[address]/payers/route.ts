import { requireEdition } from '@/lib/api/edition'
import { pageHeaders, queryOf, readSlice } from '@/lib/api/paging'
import { envelope, route } from '@/lib/api/respond'
import { requireWallet } from '@/lib/api/wallet'
import { payer } from '@/lib/api/wallet-schemas'
import { Refusal } from '@/lib/core/errors'
import type { WalletId } from '@/lib/core/paths'
import { payerFilters, readInput } from '@/lib/queries/filters'
import { listPayers } from '@/lib/queries/payers'
import { siteContext } from '@/lib/runs/site-context'

export const GET = route(async (request: Request, { params }: { params: Promise<WalletId> }) => {
  const { db } = siteContext()
  const [{ rule }, slice] = [readInput(payerFilters, queryOf(request)), readSlice(request)]
  const edition = await requireEdition(db)
  const { network, address, report } = await requireWallet(db, edition, await params)
  // An empty list would say that nobody paid it.
  if (!report?.coverage) throw new Refusal(404, 'not_read', 'Transfers to this wallet were not read.')
  const { payers, total } = await listPayers(db, edition, { network, address, rule }, slice)
  return envelope(payer, payers, { headers: pageHeaders(request, slice, total) })
})
