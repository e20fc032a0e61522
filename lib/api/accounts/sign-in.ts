import { z } from 'zod'
import { issueChallenge } from '@/lib/accounts/challenges'
import { closeSession } from '@/lib/accounts/sessions'
import { linkWallet, signInWithKey, signInWithWallet } from '@/lib/accounts/sign-in'
import { Refusal } from '@/lib/core/errors'
import type { Database } from '@/lib/db/client'
import { readForm } from '@/lib/protocols/reputation/read-form'
import { findService } from '@/lib/queries/service'
import { envelope } from '../respond'
import { sessionCookie, tokenIn } from './credentials'
import { requireOwnOrigin } from './origins'
import { type AccountHandler, notSignedIn, type OpenHandler, readBody } from './route'
import { accountKeyForm, answerForm, challengeForm, walletIn } from './sign-in-forms'
import {
  accountSchema,
  challengeSchema,
  heldWalletSchema,
  presentSession,
  sessionSchema,
} from './sign-in-schemas'

async function requireService(db: Database, id: string): Promise<string> {
  const lookup = await findService(db, null, id)
  if (lookup.found === 'moved') return lookup.id
  if (lookup.found !== 'nothing') return id
  throw new Refusal(404, 'not_found', `No source lists a service with the id ${id}. Submit it first.`)
}

export const addChallenge: OpenHandler = async ({ bureau, request, account }) => {
  const origin = requireOwnOrigin(bureau.config, request)
  const form = await readBody(challengeForm(origin), request)
  if (form.purpose === 'link' && !account) throw notSignedIn({ bureau, request })
  const challenge = await issueChallenge(bureau, {
    purpose: form.purpose,
    wallet: walletIn(form),
    serviceId: form.service ? await requireService(bureau.db, form.service) : null,
    accountId: account?.id ?? null,
    origin,
  })
  return envelope(challengeSchema, challenge, { status: 201 })
}

export const addSession: OpenHandler = async ({ bureau, request, account }) => {
  const body = await readBody(z.looseObject({}), request)
  const token = tokenIn(bureau.config, request.headers)
  const session = await ('accountKey' in body
    ? signInWithKey(bureau, readForm(accountKeyForm, body).accountKey, token)
    : signInWithWallet(bureau, { ...readForm(answerForm, body), accountId: account?.id ?? null }, token))
  const headers = sessionCookie(bureau.config, session)
  return envelope(sessionSchema, presentSession(session), { status: 201, headers })
}

/** Open to someone whose session has ended, who still has a cookie to be rid of. */
export const endSession: OpenHandler = async ({ bureau: { config, db }, request }) => {
  const token = tokenIn(config, request.headers)
  if (token !== null) await closeSession(db, token)
  return new Response(null, { status: 204, headers: sessionCookie(config, null) })
}

export const getAccount: AccountHandler = async ({ account }) => envelope(accountSchema, account)

export const addWallet: AccountHandler = async ({ bureau, request, account }) => {
  const answer = { ...(await readBody(answerForm, request)), accountId: account.id }
  return envelope(heldWalletSchema, await linkWallet(bureau, answer), { status: 201 })
}
