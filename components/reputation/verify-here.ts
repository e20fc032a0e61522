import type { Pin } from '@/lib/protocols/reputation/envelope'
import type { KeySet } from '@/lib/protocols/reputation/reports'
import { callApi } from '../ui/call-api'

type Verifier = typeof import('@/lib/protocols/reputation/envelope')

const ADVICE: Record<string, string> = {
  'the report has expired': 'Reload the page for a fresh one.',
  'the report was issued in the future': "Check this device's clock.",
}

/** Runs a check in the browser against this site's keys, and gives them. Its errors are fit to show. */
export async function verifyHere(check: (verifier: Verifier, pin: Pin) => void): Promise<KeySet> {
  const [verifier, keySet] = await Promise.all([
    import('@/lib/protocols/reputation/envelope').catch(() => {
      throw new Error('Nothing was checked. The verifier did not load: please reload the page.')
    }),
    callApi<KeySet>('/api/bureau-key').catch((error: Error) => {
      throw new Error(`Nothing was checked, since the keys could not be read. ${error.message}`)
    }),
  ])
  // Null would tell the verifier to leave that step out.
  if (typeof keySet.bureau !== 'string' || !Array.isArray(keySet.key_set))
    throw new Error('Nothing was checked, since /api/bureau-key did not answer with a key set.')
  try {
    // One site can be reached by several addresses, so the bureau's name comes with its keys.
    check(verifier, { bureau: keySet.bureau, keys: keySet.key_set })
    return keySet
  } catch (error) {
    if (!(error instanceof verifier.VerificationError)) throw error
    throw new Error(`Not verified: ${error.message}. ${ADVICE[error.message] ?? 'Do not rely on it.'}`)
  }
}
