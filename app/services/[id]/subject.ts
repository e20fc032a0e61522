import { notFound, redirect } from 'next/navigation'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { requireSubject } from '@/lib/reputation/known'
import { siteBureau } from '@/lib/runs/site-context'

export interface SubjectProps {
  params: Promise<{ id: string }>
}

/** The subject that a page's address names. Any other spelling is sent on to `pathOf` its id. */
export async function subjectOf({ params }: SubjectProps, pathOf: (id: string) => string): Promise<string> {
  const id = decodeURIComponent((await params).id)
  const subject = await requireSubject(siteBureau().db, id).catch(asRefusal)
  if (subject instanceof Refusal) notFound()
  if (subject !== id) redirect(pathOf(subject))
  return subject
}
