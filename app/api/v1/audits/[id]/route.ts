import { openRoute } from '@/lib/api/accounts/route'
import { getAudit } from '@/lib/api/audits/reading'

export const GET = openRoute(getAudit)
