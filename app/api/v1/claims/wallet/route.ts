import { openRoute } from '@/lib/api/accounts/route'
import { addWalletClaim } from '@/lib/api/accounts/wallet-claims'

export const POST = openRoute(addWalletClaim)
