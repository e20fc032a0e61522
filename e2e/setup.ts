import { rmSync } from 'node:fs'
import { assay, freePort, newDataFolder } from './assay'

// Enough for Reliable, which takes 14, and for a price to change.
export const NIGHTS = 16

/** Starts the product as a user would, and lets the real pipeline measure the sandbox. */
export default async function setup() {
  const [folder, port] = [newDataFolder(), await freePort()]
  const site = assay(['start', '--port', String(port)], {
    ASSAY_DATA_DIR: folder,
    ASSAY_SANDBOX_NIGHTS: String(NIGHTS),
    // A test can then be a visitor with an allowance of its own.
    ASSAY_PROXY_HOPS: '1',
    ASSAY_CONTACT: 'mailto:operator@assay.example',
  })
  await site.printed(new RegExp(`night ${NIGHTS} of`))
  process.env.E2E_URL = `http://127.0.0.1:${port}`
  process.env.E2E_DATA_DIR = folder
  return async () => {
    await site.interrupt()
    rmSync(folder, { recursive: true })
  }
}
