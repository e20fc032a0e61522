import { log } from '@/lib/core/log'
import type { ClockSetting } from './clock'
import type { Venue } from './reputation/story'

if (!process.send) throw new Error('The sandbox must be forked with an IPC channel')

// A signal may be sent to us and the parent at once. Dying first would make its last probes look like outages.
process.on('SIGINT', () => {})
process.on('disconnect', () => process.exit(0))

// Loaded only now, so that the handlers above also cover the time that the SDKs take to load.
const { startSandbox } = await import('./server')
const sandbox = await startSandbox(process.env.ASSAY_DATA_DIR)

process.on('message', async ({ bureau, ...clock }: ClockSetting & { bureau?: Venue }) => {
  sandbox.setClock(clock)
  // A time means that a run is about to begin.
  const trading = clock.at === null ? undefined : sandbox.catchUp()
  const [problems = []] = await Promise.all([bureau && sandbox.playStory(bureau, trading), trading])
  for (const problem of problems) log.warn(`Part of the sandbox's story was not recorded: ${problem}`)
  tellParent({ clockSet: true })
})
const { port, reporters, reviewers, issuers } = sandbox
tellParent({ port, reporters, reviewers, issuers })

function tellParent(message: object): void {
  // A send fails only when the parent has gone.
  process.send?.(message, (error: Error | null) => {
    if (error) process.exit(0)
  })
}
