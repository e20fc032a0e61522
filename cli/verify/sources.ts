import { z } from 'zod'
import { AssayError, UsageError } from '@/lib/core/errors'
import { dig, parseJson } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { Halt } from '@/lib/core/verdicts'
import type { HttpClient } from '@/lib/net/client'
import { VerificationError } from '@/lib/protocols/reputation/envelope'
import { type Excerpt, excerptForm } from '@/lib/protocols/reputation/excerpts'
import type { KeySet } from '@/lib/protocols/reputation/reports'
import { MIB, readTextFile } from '../text-file'

const MAX_MIB = { report: 32, excerpt: 400, keySet: 1 }

const keySet = z.object({
  key_set: z.array(z.object({ kid: z.string(), key: z.string(), status: z.string(), use: z.string() })),
})

export function webUrlOf(text: string): URL | null {
  return /^https?:\/\//i.test(text) ? URL.parse(text) : null
}

/** The user chose this address, so it may be a private one. */
async function download(http: HttpClient, url: URL, maxMib: number): Promise<string> {
  try {
    const reply = await http.send({ url, trustedOrigin: url.origin, headers: { accept: 'application/json' } })
    if (reply.ok) return await reply.text(maxMib * MIB)
    const detail = cleanText(dig(parseJson(await reply.skim()), 'detail'), 300)
    throw new AssayError(`${url.href} answered HTTP ${reply.status}. ${detail}`.trim())
  } catch (error) {
    throw error instanceof Halt ? new AssayError(`Could not fetch ${url.href}. ${error.message}.`) : error
  }
}

export function readSource(http: HttpClient, what: 'report' | 'excerpt', source: string): Promise<string> {
  const url = webUrlOf(source)
  return url ? download(http, url, MAX_MIB[what]) : readTextFile(what, source, MAX_MIB[what])
}

export async function readExcerpt(http: HttpClient, source: string): Promise<Excerpt> {
  const json = parseJson(await readSource(http, 'excerpt', source))
  if (json === undefined) throw new VerificationError('the excerpt is not JSON')
  const { data, error } = excerptForm.safeParse(json)
  if (data) return data
  const where = cleanText(error.issues[0]?.path.join('.'), 100)
  throw new VerificationError(`the excerpt is not one of Assay's${where && `: see its ${where}`}`)
}

export function readBureauUrl(text: string): string {
  const url = webUrlOf(text.trim())
  if (!url) throw new UsageError('--bureau must be a URL, such as https://ratings.example.')
  return url.origin + url.pathname.replace(/\/+$/, '')
}

export async function fetchKeys(http: HttpClient, bureau: string): Promise<KeySet['key_set']> {
  const url = new URL(`${bureau}/api/bureau-key`)
  const { data } = keySet.safeParse(parseJson(await download(http, url, MAX_MIB.keySet)))
  if (!data) throw new AssayError(`${url.href} did not answer with a key set.`)
  return data.key_set as KeySet['key_set']
}
