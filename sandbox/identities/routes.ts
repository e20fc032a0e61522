import { Router } from 'express'
import type { Service } from '../catalogue/types'
import { filePathOf, registrationFile } from './files'
import { IDENTITIES, referenceTo } from './roster'

/** A host's registration files, and its half of the two-way proof. */
export function identityRoutes({ host }: Service): Router {
  const router = Router()
  const own = IDENTITIES.filter((identity) => identity.host === host)
  for (const identity of own.filter(({ form }) => form === 'http')) {
    router.get(filePathOf(identity), (_request, response) => {
      response.type('json').send(registrationFile(identity))
    })
  }
  const registrations = own.filter(({ unproven }) => !unproven).map(referenceTo)
  if (registrations.length > 0) {
    router.get('/.well-known/agent-registration.json', (_request, response) => {
      response.json({ registrations })
    })
  }
  return router
}
