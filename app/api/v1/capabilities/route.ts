import { getCapabilities } from '@/lib/api/bureau/rankings'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getCapabilities)
