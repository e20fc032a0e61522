import { Refusal } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { isDatabaseAway } from '@/lib/db/outage'

export type Failure = Pick<Refusal, 'code' | 'message' | 'members'> & { status: number }

/** What a caller is told of an error. A refusal or an outage says why. Any other is logged, and reveals nothing. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Refusal) return error
  if (isDatabaseAway(error))
    return new Refusal(503, 'database_unreachable', 'The database does not answer. Try again shortly.', {
      retryAfter: 5,
    })
  log.error('A request failed', { event: 'request.failed', error })
  return { status: 500, code: 'internal', message: 'Something failed on our side.', members: {} }
}
