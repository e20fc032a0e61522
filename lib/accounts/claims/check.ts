import type { ProofMethod } from '@/lib/policy/proofs'

/** `gone` is a clear answer without the proof, and `unreachable` no answer. `unknown` is our own fault. */
export type Check =
  | { outcome: 'holds'; method: ProofMethod; source: string; finding: string }
  | { outcome: 'gone' | 'unreachable' | 'unknown'; finding: string }
