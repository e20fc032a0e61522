import { createHash } from 'node:crypto'

/** 128 bits of SHA-256, which is plenty to name content and half the size to index. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 22)
}
