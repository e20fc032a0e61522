import { createHmac, timingSafeEqual } from 'node:crypto'
import canonicalize from 'canonicalize'
import { MINUTE_MS } from '@/lib/core/time'

/** How far a signature's time may be from ours, either way, as in Inngest's SDK. */
export const SIGNATURE_MS = 5 * MINUTE_MS

export interface Signature {
  /** In seconds, as it was sent. */
  time: string
  mac: string
}

/** Null unless the header is well formed and fresh, which takes no body to tell. */
export function readSignature(headers: Headers, now: number): Signature | null {
  const parts = new URLSearchParams(headers.get('x-inngest-signature') ?? '')
  const [time, mac] = [parts.get('t') ?? '', parts.get('s') ?? '']
  const isWellFormed = /^\d{1,12}$/.test(time) && /^[\da-f]{64}$/.test(mac)
  return isWellFormed && Math.abs(now - Number(time) * 1000) <= SIGNATURE_MS ? { time, mac } : null
}

/** Inngest signs a body's RFC 8785 form. Null for what is not JSON, or is nested too deeply to have one. */
function signedForm(body: string): string | null {
  try {
    return body && (canonicalize(JSON.parse(body)) ?? null)
  } catch {
    return null
  }
}

export function isSignedWith(keys: string[], { time, mac }: Signature, body: string): boolean {
  const signed = signedForm(body)
  if (signed === null) return false
  const given = Buffer.from(mac, 'hex')
  return keys.some((key) =>
    timingSafeEqual(
      createHmac('sha256', key)
        .update(signed + time)
        .digest(),
      given,
    ),
  )
}
