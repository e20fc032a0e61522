import { z } from 'zod'
import { line, pasted, prose, readPastedUrl, unwrap } from './fields'

/** No reviewer can hide what an owner declares, so it is kept short. */
export const OWNER_LIMITS = {
  nameLength: 60,
  descriptionLength: 400,
  linkLength: 200,
  noteLength: 200,
  testWallets: 50,
  keys: 20,
  endpointsPerRetest: 5,
  /** For each service and role, so that a wallet holder cannot use up the owner's. */
  retestsPerDay: 3,
  /** One platform's wallet serves many hosts. */
  retestsPerAccountPerDay: 20,
} as const

function readWebLink(text: string): string | null {
  const url = readPastedUrl(text)
  return url?.hostname.includes('.') ? url.href : null
}

/** A bare address, a mailto link or `Name <address>`. */
function readMailLink(text: string): string | null {
  const address = unwrap(text).replace(/^.*<|^mailto:|\?.*/gis, '')
  return z.email().safeParse(address).success ? `mailto:${address}` : null
}

function link(read: (text: string) => string | null, expected: string): z.ZodType<string, string> {
  return pasted(read, expected).refine((href) => href.length <= OWNER_LIMITS.linkLength, {
    error: `must be at most ${OWNER_LIMITS.linkLength} characters`,
  })
}

/** A form sends an empty field as blank text. */
function optional(field: z.ZodType<string, string>): z.ZodType<string | null> {
  return z
    .preprocess((value) => (typeof value === 'string' && !value.trim() ? null : value), field.nullable())
    .default(null)
    .transform((text) => text || null)
}

const webLink = link(readWebLink, 'an http or https address, such as example.com')

export const profileForm = z.strictObject({
  displayName: optional(line(0, OWNER_LIMITS.nameLength)),
  description: optional(prose(0, OWNER_LIMITS.descriptionLength)),
  website: optional(webLink),
  documentation: optional(webLink),
  contact: optional(link((text) => readMailLink(text) ?? readWebLink(text), 'a mail or web address')),
})

/** Stored: fields may be added, never changed. */
export type ProfileFields = z.infer<typeof profileForm>
