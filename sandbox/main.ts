import type { ClockSetting } from './clock'

if (!process.send) throw new Error('The sandbox must be forked with an IPC channel')

// Ctrl-C reaches the whole process group. Dying first would make the parent's last probes look like outages.
process.on('SIGINT', () => {})
process.on('disconnect', () => process.exit(0))

// Loaded only now, so that the handlers above also cover the time that the SDKs take to load.
const { startSandbox } = await import('./server')
const sandbox = await startSandbox(process.env.ASSAY_DATA_DIR)

process.on('message', async (clock: ClockSetting) => {
  sandbox.setClock(clock)
  // A time means that a run is about to begin.
  if (clock.at !== null) await sandbox.catchUp()
  tellParent({ clockSet: true })
})
tellParent({ port: sandbox.port })

function tellParent(message: { port: number } | { clockSet: true }): void {
  // A send fails only when the parent has gone.
  process.send?.(message, (error: Error | null) => {
    if (error) process.exit(0)
  })
}
