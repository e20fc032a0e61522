// Every writing route, with a request that it takes from its rightful caller and those that it must refuse.
import { ACCOUNTS } from './writes/accounts'
import { AUDITS } from './writes/audits'
import { BUREAU } from './writes/bureau'
import { CASES } from './writes/cases'
import { OWNERS } from './writes/owners'
import { WEBHOOKS } from './writes/webhooks'
import { WORDS } from './writes/words'

export { signedReview } from './writes/words'

export const WRITES = [...ACCOUNTS, ...OWNERS, ...CASES, ...WORDS, ...AUDITS, ...BUREAU, ...WEBHOOKS]
