import type { Config } from '@/lib/core/config'
import { formatTime } from '@/lib/core/time'
import { listReporter, loadReporters, removeReporter } from '@/lib/reputation/reporters'
import { columns } from '../columns'
import { withInstance } from '../instance'

export function list(config: Config): Promise<void> {
  return withInstance(config, async (db) => {
    const rows = (await loadReporters(db)).map(({ id, key, listedAt }) => [id, key, formatTime(listedAt)])
    if (rows.length === 0) console.error('No reporter is listed. `assay reporters add ORIGIN KEY` lists one.')
    else console.log(columns([['Origin', 'Key', 'Listed'], ...rows]))
  })
}

export function add(config: Config, given: { id: string; key: string }): Promise<void> {
  return withInstance(config, async (db) => {
    const { id, key } = await listReporter(db, given, new Date())
    console.log(`${id} is a reporter, with the key ${key}`)
  })
}

export function remove(config: Config, origin: string): Promise<void> {
  return withInstance(config, async (db) => {
    const id = await removeReporter(db, origin, new Date())
    console.log(`${id} is no longer a reporter. What it has reported stays in the ledger.`)
  })
}
