import { Refusal } from '@/lib/core/errors'

const MIB = 1024 * 1024

export const CONTENT_LIMITS = {
  /** An archive or a lone file, as it is sent. */
  uploadBytes: 50 * MIB,
  /** All that an archive holds, whether or not it is audited. */
  inflatedBytes: 256 * MIB,
  /** Inflated bytes for each packed one. It applies beyond `fileBytes`. */
  ratio: 100,
  /** In a folder or an archive, whether or not they are audited. */
  entries: 50_000,
  pathLength: 1024,
  pathDepth: 64,
  /** What is audited. The archives bundled in it may hold as much again. */
  files: 10_000,
  contentBytes: 64 * MIB,
  /** A larger file is unread. */
  fileBytes: 16 * MIB,
  /** So is a larger text. */
  textBytes: 2 * MIB,
  /** Archives within archives, below the one that was sent. */
  archiveDepth: 2,
  /** Bundled archives that one audit opens. */
  archives: 200,
  toolListBytes: 8 * MIB,
  tools: 10_000,
  jsonDepth: 100,
} as const

export function inMib(bytes: number): string {
  return `${bytes / MIB} MiB`
}

export function tooLarge(message: string): Refusal {
  return new Refusal(413, 'content_too_large', message)
}
