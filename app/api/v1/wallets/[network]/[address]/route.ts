import { requireEdition } from '@/lib/api/edition'
import { pageHeaders, readSlice } from '@/lib/api/paging'
import { presentWallet } from '@/lib/api/present-payments'
import { envelope, route } from '@/lib/api/respond'
import { requireWallet } from '@/lib/api/wallet'
import { wallet } from '@/lib/api/wallet-schemas'
import type { WalletId } from '@/lib/core/paths'
import { listPurchases } from '@/lib/queries/payers'
import { siteContext } from '@/lib/runs/site-context'

export const GET = route(async (request: Request, { params }: { params: Promise<WalletId> }) => {
  const { db } = siteContext()
  const slice = readSlice(request)
  const edition = await requireEdition(db)
  const view = await requireWallet(db, edition, await params)
  const { purchases, total } = await listPurchases(db, edition, view, slice)
  return envelope(wallet, presentWallet(view, purchases, edition), {
    headers: pageHeaders(request, slice, total),
  })
})
