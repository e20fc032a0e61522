import { isSignedBy, keysFor, readSignatures } from '@/lib/protocols/a2a/signature'
import { signedForms } from '@/lib/protocols/a2a/signed-forms'
import { readWebUrl } from '@/lib/protocols/addresses'
import type { A2aObservation } from '@/lib/protocols/observation'
import { sameOwner } from '@/lib/protocols/service-id'
import type { Visit } from '../visit'
import type { FoundCard } from './find-card'

type SignatureCheck = Pick<A2aObservation, 'signature' | 'signedByDomain'>

/** Anyone on the way can swap a key that travels in the clear. */
function isOwnKey(cardUrl: URL, keyUrl: URL): boolean {
  return sameOwner(cardUrl, keyUrl) && (keyUrl.protocol === 'https:' || cardUrl.protocol === 'http:')
}

/** The best of a card's signatures. A key that we cannot fetch is not a forgery. */
export async function checkSignature(
  visit: Visit,
  { card, document, askedAt }: FoundCard,
): Promise<SignatureCheck> {
  const signatures = readSignatures(document)
  if (signatures.length === 0) return { signature: 'none', signedByDomain: false }
  const forms = signedForms(document, { usesCurrentShape: card.endpoint.isCurrentShape })

  const keySets = new Map<string, ReturnType<Visit['sideDocument']>>()
  let best: SignatureCheck['signature'] = 'invalid'
  for (const signed of signatures.filter((one) => one !== null)) {
    const keyUrl = readWebUrl(signed.jku ?? '/.well-known/jwks.json', askedAt)
    if (typeof keyUrl === 'string') continue
    const fetched = keySets.get(keyUrl.href) ?? visit.sideDocument(keyUrl)
    keySets.set(keyUrl.href, fetched)
    const keySet = await fetched
    const keys = keysFor(signed, keySet?.document)
    if (keySet === null || keys.length === 0) {
      if (best === 'invalid') best = 'key_unreachable'
    } else if (await isSignedBy(signed, keys, forms)) {
      if (isOwnKey(askedAt, keyUrl) && isOwnKey(askedAt, keySet.url))
        return { signature: 'valid', signedByDomain: true }
      best = 'valid'
    }
  }
  return { signature: best, signedByDomain: false }
}
