import { openApiLog } from '../test/api-verdict'
import { Instance } from './assay'

// Enough for Reliable, which takes 14, and for a price to change.
const NIGHTS = 16

/** Starts the product as a user would, and lets the real pipeline measure the sandbox. */
export default async function setup() {
  const judgeLog = openApiLog()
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
  const document = await (await fetch(`${site.url}/api/v1/openapi.json`)).json()
  // The run fails if any response of the API, to a page or to a test, departs from the document.
  return () => instance.remove().then(() => judgeLog(async () => document))
}
