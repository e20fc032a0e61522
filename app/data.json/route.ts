import { requireEdition } from '@/lib/api/edition'
import { publicRead } from '@/lib/api/public-read'
import { streamOf } from '@/lib/api/stream'
import { runFilePath } from '@/lib/core/paths'
import { siteContext } from '@/lib/runs/site-context'
import { DATA_FILE } from '@/lib/snapshots/files'
import { readData } from '@/lib/snapshots/store'

// It draws on no allowance: it is what a program should take in place of many requests.
export const GET = publicRead(async () => {
  const { db } = siteContext()
  const edition = await requireEdition(db)
  const headers = {
    etag: `W/"${edition.id}-${edition.asOf.getTime()}"`,
    'content-location': runFilePath(edition.id, DATA_FILE),
    'content-type': 'application/json; charset=utf-8',
  }
  return new Response(streamOf(readData(db, edition.id)), { headers })
})
