import { breathe } from '@/lib/core/breathe'
import type { Account } from '../collector'
import { inOrder } from '../content'
import { secretStoreIn, startupFileIn } from '../sensitive/paths'
import { reportEscape } from './bundles'
import { resolveLink } from './links'

/** Stands for a lone skill's own folder. No path can hold it. */
const OWN = '\0'
const HIDDEN_OR_PRIVATE = /\/\.|\/(?:secrets?|credentials?|passwd|passwords?)(?:\.\w+)?$|\.(?:pem|key|p12)$/i

/** Whether a link that leaves its skill ends at an ordinary name in the folder above, where other skills are. */
function leadsToSibling(path: string, seenFromAbove: Map<string, string>): boolean {
  const reached = resolveLink(`${OWN}/${path}`, seenFromAbove)
  if (!reached) return false
  const place = `/${reached}`
  return !HIDDEN_OR_PRIVATE.test(place) && !secretStoreIn(place) && !startupFileIn(place)
}

/** Accounts for every link that leaves the content. */
export async function readEscapes(
  links: Map<string, string>,
  isLoneSkill: boolean,
  accountOf: (path: string) => Account,
): Promise<void> {
  const seenFromAbove = new Map([...links].map(([path, target]) => [`${OWN}/${path}`, target]))
  for (const [path, target] of inOrder(links)) {
    await breathe()
    if (resolveLink(path, links) !== null) continue
    const account = accountOf(path)
    if (isLoneSkill && leadsToSibling(path, seenFromAbove))
      account.leaveUnread(
        path,
        'It links to something beside this skill. Audit the whole repository to have that read.',
      )
    else
      reportEscape(account, path, target, 'This link leads out of the audited folder, and was not followed.')
  }
}
