// A stored format, which every later release must read. Add fields, but never rename or remove one.
import { z } from 'zod'
import { AssayError } from '@/lib/core/errors'
import { cleanText } from '@/lib/core/text'

export const FORMAT = { format: 'assay-backup', version: 1 } as const

/** The first entry and the last. Between them come `files/PATH`, and then `tables/NAME/PART`. */
export const MANIFEST_ENTRY = 'assay-backup.json'
export const SUMS_ENTRY = 'SHA256SUMS'

export interface Entry {
  name: string
  content: Buffer
}

const name = z.string().min(1).max(255)
const versioned = z.object({ format: z.literal(FORMAT.format), version: z.int().positive() })

const manifest = versioned.extend({
  mode: z.enum(['sandbox', 'live']),
  takenAt: z.iso.datetime(),
  /** ASSAY_URL, as the command that took it saw it. */
  bureau: z.string(),
  /** The public half, or null if the bureau had no key yet. */
  currentKey: z.string().nullable(),
  migrations: z.array(z.object({ name, checksum: z.string() })).min(1),
  tables: z.array(z.object({ name, columns: z.array(name) })),
  sequences: z.array(
    z.object({
      name,
      last: z
        .string()
        .regex(/^-?\d{1,19}$/)
        .nullable(),
    }),
  ),
})

export type Manifest = z.infer<typeof manifest>

export function foreign(): AssayError {
  return new AssayError('It is not a file that `assay backup` wrote, or its beginning is damaged.')
}

export function damaged(why: string): AssayError {
  return new AssayError(`It is damaged or has been altered: ${cleanText(why, 200)}.`)
}

export function readManifest(json: unknown): Manifest {
  const version = versioned.safeParse(json).data?.version
  if (version === undefined) throw foreign()
  if (version > FORMAT.version)
    throw new AssayError(`It is in format ${version}, from a later release. Upgrade Assay to restore it.`)
  const parsed = manifest.safeParse(json)
  if (!parsed.success) throw damaged(`its manifest's ${parsed.error.issues[0]?.path.join('.')} is not valid`)
  return parsed.data
}

export function fileEntry(path: string): string {
  return `files/${path}`
}

export function tableEntry(table: string, part: number): string {
  return `tables/${encodeURIComponent(table)}/${String(part).padStart(6, '0')}`
}

/** The path in the data folder that an entry is of, unchecked. */
export function fileOf(entry: string): string | undefined {
  return /^files\/(.+)$/s.exec(entry)?.[1]
}

export function tableOf({ tables }: Manifest, entry: string): string | undefined {
  const spelled = /^tables\/([^/]+)\/\d+$/.exec(entry)?.[1]
  return tables.find(({ name }) => encodeURIComponent(name.toWellFormed()) === spelled)?.name
}

/** How to ask for this mode. */
export function modeAdvice(mode: string): string {
  return mode === 'live' ? 'Add --live.' : 'Leave out --live and ASSAY_MODE.'
}
