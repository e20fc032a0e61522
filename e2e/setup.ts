import { Instance } from './assay'

// Enough for Reliable, which takes 14, and for a price to change.
export const NIGHTS = 16

/** Starts the product as a user would, and lets the real pipeline measure the sandbox. */
export default async function setup() {
  const instance = new Instance()
  const site = await instance.start([], {
    ASSAY_SANDBOX_NIGHTS: String(NIGHTS),
    // A test can then be a visitor with an allowance of its own.
    ASSAY_PROXY_HOPS: '1',
    ASSAY_CONTACT: 'mailto:operator@assay.example',
  })
  await site.printed(new RegExp(`night ${NIGHTS} of`))
  process.env.E2E_URL = site.url
  process.env.E2E_DATA_DIR = instance.folder
  return () => instance.remove()
}
