import { requireEdition } from '@/lib/api/edition'
import { route } from '@/lib/api/respond'
import { readSnapshot } from '@/lib/queries/edition'
import { siteContext } from '@/lib/runs/site-context'

export const GET = route(async (request: Request) => {
  const { db } = siteContext()
  const edition = await requireEdition(db)
  const etag = `W/"${edition.id}-${edition.asOf.getTime()}"`
  const headers = { etag, 'cache-control': 'no-cache', 'access-control-allow-origin': '*' }
  if (request.headers.get('if-none-match')?.includes(etag))
    return new Response(null, { status: 304, headers })

  const pieces = readSnapshot(db, edition)
  // A piece is read only when the visitor is ready for it.
  const body = new ReadableStream<Uint8Array>({
    async pull(stream): Promise<void> {
      const piece = await pieces.next()
      if (piece.done) stream.close()
      else stream.enqueue(Buffer.from(piece.value))
    },
  })
  return new Response(body, { headers: { ...headers, 'content-type': 'application/json; charset=utf-8' } })
})
