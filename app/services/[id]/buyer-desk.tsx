import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { PayerSignIn } from '@/components/reviews/payer-sign-in'
import type { Account } from '@/lib/accounts/sessions'
import { accountIn } from '@/lib/api/accounts/credentials'
import { asRefusal, Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { type BuyerPayment, listPurchases } from '@/lib/reviews/purchase'
import { siteBureau } from '@/lib/runs/site-context'

interface Props {
  service: string
  /** Gives or throws a refusal for an account that may not act as the service's buyer. */
  bar(db: Queries, account: Account, service: string): Promise<unknown>
  children(payments: BuyerPayment[]): ReactNode
}

/** What a buyer may do with its payments, once it has signed in. */
export async function BuyerDesk({ service, bar, children }: Props): Promise<ReactNode> {
  const bureau = siteBureau()
  const account = await accountIn(bureau, await headers())
  if (!account)
    return (
      <PayerSignIn>First sign in with the wallet that paid, so that we can find its payments.</PayerSignIn>
    )
  const refusal = await bar(bureau.db, account, service).catch(asRefusal)
  if (refusal instanceof Refusal)
    return <PayerSignIn>{refusal.message} A buyer signs in here with the wallet that paid.</PayerSignIn>
  return children(await listPurchases(bureau, account, service))
}
