import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import express, { type NextFunction, type Request, type Response } from 'express'
import { Clock, type ClockSetting } from './clock'
import { routeByHost } from './hosting/hosts'

export interface Sandbox {
  port: number
  setClock(clock: ClockSetting): void
  close(): Promise<void>
}

/** Clients hang up first. Were the server to, a request could race the close and fail by chance. */
const KEEP_ALIVE_MS = 65_000

export async function startSandbox(): Promise<Sandbox> {
  const clock = new Clock()
  const app = express().disable('x-powered-by').disable('etag')
  app.use(routeByHost(clock), notFound, failed)

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, app)
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    port: (server.address() as AddressInfo).port,
    setClock: (setting) => clock.set(setting),
    close: async () => {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}

function notFound(_request: Request, response: Response): void {
  response.status(404).json({ error: 'Not found' })
}

/** A caller's mistake, such as malformed JSON, carries its status. Anything else is a bug here. */
function failed(
  error: Error & { status?: number },
  _request: Request,
  response: Response,
  _next: NextFunction,
): void {
  if (!error.status) console.error(error)
  if (response.headersSent) response.destroy()
  else response.status(error.status ?? 500).json({ error: error.message })
}
