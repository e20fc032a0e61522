import type { Config } from '@/lib/core/config'
import { UsageError } from '@/lib/core/errors'
import { formatTime } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { heldSigner, listKeys, revokeKey, rotateKey } from '@/lib/signing/bureau-keys'
import { columns } from '../columns'
import { withInstance } from '../instance'

async function printKeys(db: Database, config: Config): Promise<void> {
  const rows = (await listKeys(db)).map(async ({ kid, key, status, addedAt }) => {
    const isHeld = (await heldSigner(config, key)) !== null
    return [kid, status, key, formatTime(addedAt), isHeld ? 'here' : 'not here']
  })
  console.log(
    columns([['Id', 'Status', 'Public key', 'Added', 'Private half'], ...(await Promise.all(rows))]),
  )
}

export function show(config: Config): Promise<void> {
  return withInstance(config, (db) => printKeys(db, config))
}

export function rotate(config: Config): Promise<void> {
  return withInstance(config, async (db) => {
    await rotateKey(db, config)
    await printKeys(db, config)
  })
}

export function revoke(config: Config, kid: string): Promise<void> {
  // Not repeated, in case it is a private key given by mistake.
  if (!/^[\da-f]{12}$/.test(kid))
    throw new UsageError("A key's id is 12 hexadecimal digits. `assay key show` lists them.")
  return withInstance(config, async (db) => {
    await revokeKey(db, kid)
    await printKeys(db, config)
  })
}
