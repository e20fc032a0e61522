import { Inngest } from 'inngest'
import { serve } from 'inngest/next'
import type { RunContext } from '@/lib/runs/context'
import { createFunctions } from './functions'

export type InngestHandler = ReturnType<typeof serve>

/** Inngest's SDK reads its own settings, and outside INNGEST_DEV refuses unsigned calls. */
export function createHandler(context: RunContext): InngestHandler {
  // Our steps are long. Checkpointing would chain them into one request, past any proxy's patience.
  const client = new Inngest({ id: 'assay', checkpointing: false })
  return serve({ client, functions: createFunctions(client, context) })
}
