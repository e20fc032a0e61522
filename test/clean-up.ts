import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, onTestFinished } from 'vitest'

const fileCleanUps: (() => Promise<void>)[] = []

afterAll(async () => {
  for (const cleanUp of fileCleanUps.splice(0).reverse()) await cleanUp()
})

/** Cleans up after the test under way, or after the whole file when called outside a test. */
export function cleanUpLater(cleanUp: () => Promise<void>): void {
  try {
    onTestFinished(cleanUp)
  } catch {
    fileCleanUps.push(cleanUp)
  }
}

/** An empty folder, which is cleaned up later. */
export async function temporaryFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'assay-test-'))
  cleanUpLater(() => rm(folder, { recursive: true, force: true }))
  return folder
}
