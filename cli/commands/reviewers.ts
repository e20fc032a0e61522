import type { Config } from '@/lib/core/config'
import { formatTime } from '@/lib/core/time'
import { loadReviewers, nameReviewer, removeReviewer } from '@/lib/disputes/reviewers'
import { columns } from '../columns'
import { withInstance } from '../instance'

export function list(config: Config): Promise<void> {
  return withInstance(config, async (db) => {
    const rows = (await loadReviewers(db)).map(({ name, id, wallets, listedAt }) => [
      name,
      id,
      formatTime(listedAt),
      wallets.map(({ address }) => address).join(' '),
    ])
    if (rows.length === 0)
      console.error('Nobody is a reviewer. `assay reviewers add WHO --name NAME` names one.')
    else console.log(columns([['Name', 'Account', 'Named', 'Wallets'], ...rows]))
  })
}

export function add(config: Config, given: { who: string; name: string }): Promise<void> {
  return withInstance(config, async (db) => {
    const { name, id } = await nameReviewer(db, given, new Date())
    console.log(`${name} is a reviewer, with the account ${id}`)
    if ((await loadReviewers(db)).length === 1) console.error('An appeal needs a second reviewer.')
  })
}

export function remove(config: Config, who: string): Promise<void> {
  return withInstance(config, async (db) => {
    const name = await removeReviewer(db, who, new Date())
    console.log(`${name} is no longer a reviewer. Their rulings stay.`)
  })
}
