// A subject is what a case or a reply speaks for: a service, or a repository.
import type { z } from 'zod'
import { servicePath, withQuery } from '@/lib/core/paths'
import { readRepository } from '@/lib/protocols/repository'
import { pasted, readPastedService, unwrap } from './fields'
import { isRepository } from './proofs'

/** A repository has no page but the list of its audits. */
export function subjectPath(subject: string): string {
  return isRepository(subject) ? withQuery('/audits', { subject }) : servicePath(subject)
}

export function subjectField(site: string): z.ZodType<string, string> {
  return pasted(
    (text) => readRepository(unwrap(text)) ?? readPastedService(text, site),
    "a service's host or URL, such as api.example.com, or a repository, such as github.com/owner/name",
  )
}
