import { openRoute } from '@/lib/api/accounts/route'
import { getSignedReport } from '@/lib/api/audits/reading'

export const GET = openRoute(getSignedReport)
