import { getReport } from '@/lib/api/bureau/reports'
import { bureauRoute, COSTS } from '@/lib/api/bureau/route'
import { queryOf } from '@/lib/api/paging'

// A report for a past time reads its subject's whole history again.
export const GET = bureauRoute(getReport, (request) => (queryOf(request).at ? COSTS.bulky : COSTS.plain))
