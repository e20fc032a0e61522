import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { gunzipSync } from 'node:zlib'

export const hasFixtures = Boolean(process.env.ASSAY_FIXTURES)
if (!hasFixtures) console.warn('Skipped the tests on recorded data: ASSAY_FIXTURES is not set.')

export function fixture(path: string): string {
  return resolve(process.env.ASSAY_FIXTURES ?? '', path)
}

export function readFixture(path: string): string {
  const bytes = readFileSync(fixture(path))
  return String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes)
}
