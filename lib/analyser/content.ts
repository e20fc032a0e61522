import type { Analysis } from '@/lib/policy/findings'

/** Everything that an audit reads, held in memory. Paths are from its root, with `/`. */
export interface Content {
  kind: Analysis['kind']
  /** A tool list is one file. */
  files: Map<string, Uint8Array>
  /** Symbolic links and their targets. None is followed. */
  links: Map<string, string>
}
