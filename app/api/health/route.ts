import { checkHealth } from '@/lib/api/health/check'
import { publicRead } from '@/lib/api/public-read'
import { siteContext } from '@/lib/runs/site-context'

// It draws on no allowance, so that a monitor is never told 429.
export const GET = publicRead(async () => {
  const { config, db } = siteContext()
  return Response.json(await checkHealth(config, db), { headers: { 'cache-control': 'no-store' } })
})
