import type { Signer } from '@/lib/protocols/reputation/keys'
import { attestationText } from '@/lib/protocols/reputation/messages'
import type { TestBureau } from './database-bureau'
import { CAPABILITY } from './statements'

/** An attestation's body. The clock moves on a little, so that it can amend the last. */
export async function signedAttestation(bureau: TestBureau, signer: Signer, said) {
  bureau.wait({ ms: 1 })
  const body = {
    capability: CAPABILITY,
    outcome: 'OK',
    key: signer.key,
    signed_at: bureau.now().toISOString(),
    ...said,
  }
  return { ...body, signature: await signer.sign(attestationText(body)) }
}

/** What became of an attestation, as in 'attested', 'excluded loop' or '422 late'. */
export function landing({ status, code, data }): string {
  if (status !== 201) return `${status} ${code}`
  const { action, excluded } = data.entries.at(-1)
  return excluded ? `${action} ${excluded}` : action
}
