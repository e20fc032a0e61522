import { createHash } from 'node:crypto'

type Seed = readonly (string | number)[]

/** The sandbox's only source of chance: the same seed always gives the same 32 bytes. */
export function seededBytes(...seed: Seed): Buffer {
  return createHash('sha256')
    .update(['assay-sandbox', ...seed].join('\0'))
    .digest()
}

/** Uniform in [0, 1). */
export function seededFraction(...seed: Seed): number {
  return seededBytes(...seed).readUInt32BE() / 2 ** 32
}

/** Uniform from `min` to `max`, both included. */
export function seededInteger(min: number, max: number, ...seed: Seed): number {
  return min + Math.floor(seededFraction(...seed) * (max - min + 1))
}
