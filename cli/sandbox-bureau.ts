import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Issuer } from '@/lib/ap2/issuers'
import type { Config } from '@/lib/core/config'
import type { Database } from '@/lib/db/client'
import { HttpClient } from '@/lib/net/client'
import { listOnce, trustOnce } from './sandbox-cast'
import { answer } from './sandbox-routes'

export interface SandboxBureau {
  config: Config
  db: Database
  reporters: { id: string; key: string }[]
  issuers: Issuer[]
}

export interface OpenBureau {
  /** What the sandbox is told. */
  venue: { url: string; port: number; time: string }
  close(): Promise<void>
}

/**
 * Serves the bureau on loopback, with its clock stopped at a time. The site cannot take the sandbox's story:
 * its nights lie in the past, and `assay run` has no site.
 */
export async function openBureauAt(
  { config, db, reporters, issuers }: SandboxBureau,
  time: Date,
): Promise<OpenBureau> {
  await listOnce(db, reporters, time)
  await trustOnce(db, issuers, time)
  const bureau = { config, db, http: new HttpClient(config), now: () => time }
  const server = createServer(async (request, response) => {
    const reply = await answer(bureau, request)
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    venue: { url: config.publicUrl, port: (server.address() as AddressInfo).port, time: time.toISOString() },
    close() {
      server.close().closeAllConnections()
      return bureau.http.close()
    },
  }
}
