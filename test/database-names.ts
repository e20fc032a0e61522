import type { Mode } from '@/lib/core/config'

export function templateName(mode: Mode): string {
  return `migrated_${mode}`
}

/** The URL of another database on the same server. */
export function withDatabase(serverUrl: string, name: string): string {
  const url = new URL(serverUrl)
  url.pathname = name
  return url.href
}
