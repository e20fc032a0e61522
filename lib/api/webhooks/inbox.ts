import { z } from 'zod'
import { INBOX_HOST, INBOX_NAME } from '@/lib/policy/webhooks'
import { readInput } from '@/lib/queries/input'
import { queryOf } from '../paging'
import { relay, sandboxRoute } from '../sandbox/relay'

const error = 'must be up to 64 letters, digits and hyphens'
const inboxQuery = z.object({ name: z.string({ error }).regex(INBOX_NAME, { error }) })

export const getInbox = sandboxRoute(({ bureau, request }) =>
  relay(bureau.http, `http://${INBOX_HOST}/${readInput(inboxQuery, queryOf(request)).name}`),
)
