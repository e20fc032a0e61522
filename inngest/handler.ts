import { serve } from 'inngest/next'
import type { RunContext } from '@/lib/runs/context'
import { createAuditFunctions } from './audits'
import { createClient } from './client'
import { createFunctions } from './functions'

export type InngestHandler = ReturnType<typeof serve>

export function createHandler(context: RunContext): InngestHandler {
  const { config, db, http } = context
  const client = createClient(config)
  const functions = [
    ...createFunctions(client, context),
    ...createAuditFunctions(client, { config, db, http, now: () => new Date() }),
  ]
  // The SDK would otherwise tell Inngest to call whatever Host a sync named.
  const serveOrigin = process.env.INNGEST_SERVE_ORIGIN || config.publicUrl
  return serve({ client, functions, serveOrigin })
}
