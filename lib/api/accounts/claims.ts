import type { z } from 'zod'
import { requireClaimable, requireClaimedService } from '@/lib/accounts/claims/claimable'
import { openClaim, openFirstClaim } from '@/lib/accounts/claims/open'
import { checkClaim, requireClaim, withdrawClaim } from '@/lib/accounts/claims/own'
import { placesOf } from '@/lib/accounts/claims/places'
import { listClaims } from '@/lib/accounts/claims/read'
import { type ProofRow, publicProof } from '@/lib/accounts/standing'
import type { Config } from '@/lib/core/config'
import { proofPath } from '@/lib/policy/claims'
import type { Handler } from '../bureau/route'
import { shortList } from '../paging'
import { senderOf } from '../requests'
import { envelope } from '../respond'
import { checkedClaimSchema, claimForm, claimSchema, openedClaimSchema } from './claim-schemas'
import { sessionCookie, tokenIn } from './credentials'
import { proofSchema } from './party-schemas'
import { type AccountHandler, notSignedIn, type OpenHandler, readBody } from './route'

type ById = { id: string }

function presentClaim(config: Config, proof: ProofRow): z.input<typeof claimSchema> {
  return { ...publicProof(proof), token: proof.token, places: placesOf(config, proof) }
}

export const postClaim: OpenHandler = async ({ bureau, request, account }) => {
  const { config, db } = bureau
  // Someone who believes that they are signed in must not be handed a second account.
  if (!account && tokenIn(config, request.headers) !== null) throw notSignedIn({ bureau, request })
  const claimable = await requireClaimable(db, await readBody(claimForm(config.publicUrl), request))
  const { proof, isNew, newcomer } = account
    ? await openClaim(bureau, account.id, claimable)
    : await openFirstClaim(bureau, senderOf(request, config.proxyHops), claimable)
  const data = { ...presentClaim(config, proof), accountKey: newcomer?.accountKey ?? null }
  return envelope(openedClaimSchema, data, {
    status: isNew ? 201 : 200,
    headers: {
      location: `/api/v1${proofPath(proof.id)}`,
      ...(newcomer && sessionCookie(config, newcomer.session)),
    },
  })
}

export const getClaim: OpenHandler<ById> = async ({ bureau: { config, db }, params, account }) => {
  const proof = await requireClaim(db, params.id, account?.id)
  const isOwn = proof.accountId === account?.id
  return envelope(claimSchema, presentClaim(config, isOwn ? proof : { ...proof, token: null }))
}

export const deleteClaim: AccountHandler<ById> = async ({ bureau, params, account }) => {
  await withdrawClaim(bureau, params.id, account.id)
  return new Response(null, { status: 204 })
}

export const postCheck: AccountHandler<ById> = async ({ bureau, params, account }) => {
  const { proof, check, findings } = await checkClaim(bureau, params.id, account.id)
  const data = { ...presentClaim(bureau.config, proof), check: { ...check, places: findings } }
  return envelope(checkedClaimSchema, data)
}

export const getServiceClaims: Handler<ById> = async ({ db }, request, { id }) => {
  const service = await requireClaimedService(db, id)
  return shortList(proofSchema, await listClaims(db, service), request)
}
