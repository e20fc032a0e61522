import { servicePath } from '@/lib/core/paths'
import type { Declaration } from '@/lib/owners/enrolment'
import type { NamedKey } from '@/lib/owners/keys'
import { ed25519Signer } from '@/lib/protocols/reputation/keys'
import { enrolmentText, withdrawalText } from '@/lib/protocols/reputation/messages'
import { callApi } from '../ui/call-api'

export interface Subject {
  service: string
  /** The bureau's URL, which signatures name. The page may have been reached by another. */
  bureau: string
}

/** Signs one act with a key that is made here, named by the owner's proof, and then forgotten. */
async function sign(
  { service, bureau }: Subject,
  textOf: typeof enrolmentText,
): Promise<{ signed: object; declaration: Declaration | null }> {
  const signer = ed25519Signer(crypto.getRandomValues(new Uint8Array(32)))
  const { key } = signer
  const { data } = await callApi<{ data: NamedKey }>(`/api/v1${servicePath(service)}/keys`, { key })
  // The bureau's own time, since this device's clock may be wrong.
  const act = { subject: service, signed_at: data.namedAt }
  return {
    signed: { ...act, key, signature: await signer.sign(textOf(bureau, act)) },
    declaration: data.declaration,
  }
}

/** One a line, or between commas. A comma in one that is declared already is part of it. */
export function readCapabilities(typed: string, declared: string[]): string[] {
  const tags = typed
    .split(/\r?\n/)
    .flatMap((line) => (declared.includes(line.trim()) ? line : line.split(',')))
    .map((tag) => tag.trim())
  return [...new Set(tags.filter(Boolean))]
}

/** Promises and competitors are stated again as they now stand, which may be later than the page. */
export async function enrol(subject: Subject, capabilities: string[]): Promise<void> {
  const { signed, declaration } = await sign(subject, enrolmentText)
  const promises = declaration?.promises.filter(({ text }) => text !== null)
  await callApi('/api/v1/bureau/enrolments', { ...signed, ...declaration, capabilities, promises })
}

export async function withdraw(subject: Subject): Promise<void> {
  await callApi('/api/v1/bureau/withdrawals', (await sign(subject, withdrawalText)).signed)
}
