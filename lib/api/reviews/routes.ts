import { signedReview } from '@/lib/policy/reviews'
import { requireSubject } from '@/lib/reputation/known'
import { postReview } from '@/lib/reviews/post'
import { findReview, listReviews, type Review, tallyReviews } from '@/lib/reviews/read'
import { type AccountHandler, type OpenHandler, readBody } from '../accounts/route'
import { pageHeaders, readSlice } from '../paging'
import { envelope } from '../respond'
import { reviewSchema } from './schemas'

export const getReviews: OpenHandler<{ id: string }> = async ({ bureau: { db }, request, params }) => {
  const slice = readSlice(request)
  const service = await requireSubject(db, params.id)
  const [reviews, { total }] = await Promise.all([listReviews(db, service, slice), tallyReviews(db, service)])
  return envelope(reviewSchema, reviews, { headers: pageHeaders(request, slice, total) })
}

export const addReview: AccountHandler<{ id: string }> = async ({ bureau, request, params, account }) => {
  const form = await readBody(signedReview, request)
  const service = await requireSubject(bureau.db, params.id)
  const { id, isNew } = await postReview(bureau, account, service, form)
  const review = (await findReview(bureau.db, service, id)) as Review
  return envelope(reviewSchema, review, { status: isNew ? 201 : 200 })
}
