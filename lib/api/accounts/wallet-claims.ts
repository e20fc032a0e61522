import { claimWithWallet } from '@/lib/accounts/wallet-claims'
import { envelope } from '../respond'
import { sessionCookie, tokenIn } from './credentials'
import { type OpenHandler, readBody } from './route'
import { answerForm } from './sign-in-forms'
import { presentSession, walletClaimSchema } from './sign-in-schemas'

export const addWalletClaim: OpenHandler = async ({ bureau, request, account }) => {
  const answer = { ...(await readBody(answerForm, request)), accountId: account?.id ?? null }
  const token = tokenIn(bureau.config, request.headers)
  const { proof, isNew, session, switchedAccount } = await claimWithWallet(bureau, answer, token)
  return envelope(
    walletClaimSchema,
    { proof, session: session && presentSession(session), switchedAccount },
    { status: isNew ? 201 : 200, headers: session ? sessionCookie(bureau.config, session) : {} },
  )
}
