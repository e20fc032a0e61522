import express, { type Request as ExpressRequest, type RequestHandler, Router } from 'express'

type FetchHandler = (request: Request) => Promise<Response>

/** Mounts a web-standard handler in Express, streaming its reply. */
export function fromFetchHandler(handle: FetchHandler): RequestHandler {
  return Router().use(express.raw({ type: () => true }), async (request, response) => {
    const hangUp = new AbortController()
    response.once('close', () => {
      if (!response.writableEnded) hangUp.abort()
    })

    const reply = await handle(toFetchRequest(request, hangUp.signal))
    response.writeHead(reply.status, Object.fromEntries(reply.headers))
    const reader = reply.body?.getReader()
    if (reader) {
      hangUp.signal.addEventListener('abort', () => void reader.cancel().catch(() => {}))
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read())
        response.write(chunk.value)
    }
    response.end()
  })
}

function toFetchRequest(request: ExpressRequest, signal: AbortSignal): Request {
  return new Request(`http://${request.host}${request.originalUrl}`, {
    method: request.method,
    headers: Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]),
    body: request.method === 'POST' ? request.body : undefined,
    signal,
  })
}
