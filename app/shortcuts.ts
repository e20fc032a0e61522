// What cli/site/server.mjs takes from the site's build, so that both share one database client and one copy of each run.
import { perProcess } from '@/lib/core/per-process'
import { currentState } from '@/lib/db/state'
import { warmUp } from '@/lib/queries/warm-up'
import { siteContext } from '@/lib/runs/site-context'
import * as check from './api/v1/check/route'
import * as search from './api/v1/search/route'
import * as service from './api/v1/services/[id]/route'
import * as services from './api/v1/services/route'

perProcess('shortcuts', () => ({
  routes: {
    '/api/v1/check': check,
    '/api/v1/search': search,
    '/api/v1/services': services,
    '/api/v1/services/[id]': service,
  },
  currentState: () => currentState(siteContext().db),
  warmUp: () => warmUp(siteContext().db),
}))
