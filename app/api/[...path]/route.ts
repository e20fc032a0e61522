import { route } from '@/lib/api/respond'
import { Refusal } from '@/lib/core/errors'

const noSuchRoute = route(async () => {
  throw new Refusal(404, 'not_found', 'The API has no such route.')
})

export {
  noSuchRoute as DELETE,
  noSuchRoute as GET,
  noSuchRoute as PATCH,
  noSuchRoute as POST,
  noSuchRoute as PUT,
}
