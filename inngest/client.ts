import { Inngest } from 'inngest'

/** Inngest's SDK reads its own settings, and outside INNGEST_DEV refuses unsigned calls. */
export function createClient(): Inngest.Any {
  // Our steps are long. Checkpointing would chain them into one request, past any proxy's patience.
  return new Inngest({ id: 'assay', checkpointing: false })
}
