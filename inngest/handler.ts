import { Inngest } from 'inngest'
import { serve } from 'inngest/next'
import type { RunContext } from '@/lib/runs/context'
import { createFunctions } from './functions'

export type InngestHandler = ReturnType<typeof serve>

/** Inngest's SDK reads its own settings, and outside INNGEST_DEV refuses unsigned calls. */
export function createHandler(context: RunContext): InngestHandler {
  // Our steps are long. Checkpointing would chain them into one request, past any proxy's patience.
  const client = new Inngest({ id: 'assay', checkpointing: false })
  // Anyone may PUT, and the SDK would otherwise tell Inngest to call whatever Host that request named.
  const serveOrigin = process.env.INNGEST_SERVE_ORIGIN || context.config.publicUrl
  return serve({ client, functions: createFunctions(client, context), serveOrigin })
}
