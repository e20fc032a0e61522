import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type Server, type ServerResponse } from 'node:http'
import { type AddressInfo, connect, type Socket, type Server as SocketServer } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { type Config, readConfig } from '@/lib/core/config'
import { parseJson } from '@/lib/core/json'
import { HttpClient } from '@/lib/net/client'
import { cleanUpLater } from './clean-up'

export interface Received {
  method: string
  host: string
  path: string
  /** As in `GET /path?query`. */
  line: string
  headers: IncomingHttpHeaders
  body: string
  json: unknown
}

export interface Answer {
  status?: number
  headers?: Record<string, string>
  /** A string or bytes are sent as they are, anything else as JSON. */
  body?: unknown
  keepOpen?: boolean
}

/** Returning nothing gives a 404. A function takes the response over. */
export type Script = (request: Received) => Answer | ((response: ServerResponse) => void) | undefined

export const hang = (): void => {}
export const hangUp = (response: ServerResponse): void => void response.destroy()

export function redirect(location: string, status = 302): Answer {
  return { status, headers: { location } }
}

/** Repeats a chunk for as long as the client reads. */
export function endless(chunk: string | Buffer, { status = 200, headers = {} }: Answer = {}) {
  return (response: ServerResponse): void => {
    const pour = (): void => {
      if (!response.destroyed) response.write(chunk, () => setImmediate(pour))
    }
    response.writeHead(status, headers)
    pour()
  }
}

/** Listens on loopback until the test ends, or the file if no test is under way. */
export async function listen(server: SocketServer) {
  const sockets = new Set<Socket>()
  server.on('connection', (socket) => {
    sockets.add(socket)
    seen.connections++
    socket.on('close', () => sockets.delete(socket)).on('error', () => {})
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  cleanUpLater(async () => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  const { port } = server.address() as AddressInfo
  const seen = { port, origin: `http://127.0.0.1:${port}`, connections: 0, sockets }
  return seen
}

/** A server that answers from a script, and keeps what it was sent. */
export async function serve(script: Script, server: Server = createServer({ keepAliveTimeout: 60_000 })) {
  const requests: Received[] = []
  server.on('request', async (incoming, response) => {
    const { method = '', url: path = '', headers } = incoming
    const body = await text(incoming).catch(() => '')
    const line = `${method} ${path}`
    const request = { method, host: headers.host ?? '', path, line, headers, body, json: parseJson(body) }
    requests.push(request)
    const answer = script(request) ?? { status: 404 }
    if (typeof answer === 'function') return answer(response)
    const content = answer.body ?? ''
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content)
    response.writeHead(answer.status ?? 200, {
      ...(!isRaw && { 'content-type': 'application/json' }),
      ...answer.headers,
    })
    response[answer.keepOpen ? 'write' : 'end'](isRaw ? content : JSON.stringify(content))
  })
  return Object.assign(await listen(server), { requests, server })
}

/** A port that refuses connections. One of our own sockets holds it, so nothing else can start to listen there. */
export async function refusingPort(): Promise<number> {
  const holder = connect((await listen(createServer())).port, '127.0.0.1').on('error', () => {})
  await once(holder, 'connect')
  onTestFinished(() => void holder.destroy())
  return holder.localPort as number
}

/** A client that ignores the machine's proxies and its DNS: every name is loopback. */
export function testClient(settings: Record<string, string | number> = {}) {
  const given = Object.entries(settings).map(([name, value]) => [name, String(value)])
  const config: Config = readConfig({
    ASSAY_MODE: 'live',
    ASSAY_HOST_RPS: '100000',
    ASSAY_TIMEOUT_MS: '30000',
    ...Object.fromEntries(given),
  })
  const lookups: string[] = []
  const http = new HttpClient(config, (name, options, done) => {
    lookups.push(name)
    setImmediate(() => done(null, options.all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4))
  })
  onTestFinished(() => http.close())
  return { config, http, lookups }
}
