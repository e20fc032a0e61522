import { z } from 'zod'
import { wholeNumber } from '@/lib/core/numbers'
import { listHeads, readHashes } from '@/lib/ledger/heads'
import { readHead } from '@/lib/ledger/read'
import { readInput } from '@/lib/queries/input'
import { derived, measured } from '../labels'
import { pageHeaders, queryOf, readSlice } from '../paging'
import { envelope } from '../respond'
import { streamOf } from '../stream'
import type { Handler } from './route'

export const signedHead = z.object({
  // Loose, since dropping a member would spoil the signature.
  ledger_head: z.looseObject({
    bureau: measured(z.string(), "The bureau's URL when it signed"),
    run: measured(z.int(), 'The run that signed it'),
    seq: measured(z.int(), 'The last entry that it covers'),
    entry_hash: derived(z.string(), "That entry's hash"),
    issued_at: measured(z.string(), 'When it was signed'),
    prev_head: derived(z.string().nullable(), "The digest of the previous head's signed text"),
    hashes_digest: derived(z.string(), 'The digest of every entry hash since the previous head'),
  }),
  bureau_key: measured(z.string(), 'The public key that signed it'),
  bureau_kid: derived(z.string(), "That key's id"),
  bureau_sig: derived(z.string(), 'The signature'),
})

export const hashesQuery = z.object({ from: wholeNumber(1, Number.MAX_SAFE_INTEGER).default(1) })

/** Oldest first, so that a new head never shifts a page. */
export const getHeads: Handler = async ({ db }, request) => {
  const slice = readSlice(request)
  const heads = await listHeads(db, slice)
  return envelope(signedHead, heads, { headers: pageHeaders(request, slice, await db.ledgerHead.count()) })
}

/** One line for each entry that there was when the request came. */
export const getHashes: Handler = async ({ db }, request) => {
  const { from } = readInput(hashesQuery, queryOf(request))
  const { seq: last, entry_hash: hash } = await readHead(db)
  async function* lines(): AsyncGenerator<string> {
    for await (const page of readHashes(db, from, last))
      yield page.map((line) => `${JSON.stringify(line)}\n`).join('')
  }
  const total = Math.max(last - from + 1, 0)
  return new Response(streamOf(lines()), {
    headers: {
      'content-type': 'application/x-ndjson',
      'x-total-count': String(total),
      // The last entry's hash stands for all that came before it.
      etag: `W/"${hash}"`,
    },
  })
}
