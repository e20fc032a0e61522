import { Refusal } from '@/lib/core/errors'
import type { WalletId } from '@/lib/core/paths'
import { readEcosystem } from '@/lib/queries/ecosystem'
import { payerFilters } from '@/lib/queries/filters'
import { readInput } from '@/lib/queries/input'
import { listPayers, listPurchases } from '@/lib/queries/payers'
import type { Handler } from '../bureau/route'
import { ecosystem } from '../ecosystem-schemas'
import { pageHeaders, queryOf, readRunSlice } from '../paging'
import { presentEcosystem, presentWallet } from '../present-payments'
import { envelope } from '../respond'
import { requireWallet } from '../wallet'
import { payer, wallet } from '../wallet-schemas'

export const getWallet: Handler<WalletId> = async ({ db }, request, params) => {
  const { edition, slice } = await readRunSlice(db, request)
  const view = await requireWallet(db, edition, params)
  const { purchases, total } = await listPurchases(db, edition, view, slice)
  return envelope(wallet, presentWallet(view, purchases, edition), {
    headers: pageHeaders(request, slice, total),
  })
}

export const getPayers: Handler<WalletId> = async ({ db }, request, params) => {
  const { rule } = readInput(payerFilters, queryOf(request))
  const { edition, slice } = await readRunSlice(db, request)
  const { network, address, report } = await requireWallet(db, edition, params)
  // An empty list would say that nobody paid it.
  if (!report?.coverage) throw new Refusal(404, 'not_read', 'Transfers to this wallet were not read.')
  const { payers, total } = await listPayers(db, edition, { network, address, rule }, slice)
  return envelope(payer, payers, { headers: pageHeaders(request, slice, total) })
}

export const getEcosystem: Handler = async ({ db }, request) => {
  const { edition, slice } = await readRunSlice(db, request)
  const data = presentEcosystem(await readEcosystem(db, edition), edition, slice)
  return envelope(ecosystem, data, { headers: pageHeaders(request, slice, data.robotsBlocked.count) })
}
