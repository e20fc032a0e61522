import { readKeySet } from '@/lib/signing/bureau-keys'
import type { Handler } from './route'

/** Bare, as the standard has it. Never cached: a consumer that meets a new key asks again at once. */
export const getKeySet: Handler = async ({ db, config }) =>
  Response.json(await readKeySet(db, config), { headers: { 'cache-control': 'no-cache' } })
