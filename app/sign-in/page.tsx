import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { TestWallet } from '@/components/sandbox/test-wallet'
import { Dateline } from '@/components/shell/dateline'
import { SignedIn } from '@/components/signing/signed-in'
import { SignedOut } from '@/components/signing/signed-out'
import { PageHeading } from '@/components/ui/layout'
import { pathAfterSignIn } from '@/lib/accounts/sign-in-next'
import { accountIn } from '@/lib/api/accounts/credentials'
import { latestEdition } from '@/lib/queries/edition'
import type { SearchParams } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const bureau = siteBureau()
  const { config, db } = bureau
  const next = pathAfterSignIn((await searchParams).next, config.publicUrl)
  const [edition, account] = await Promise.all([latestEdition(db), accountIn(bureau, await headers())])
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title={account ? 'You are signed in' : 'Sign in'}>
        An account is for webhooks, and for claiming, disputing, replying and reviewing. It holds no name or
        mailbox, and reading needs none.
      </PageHeading>
      <div className="grid items-start gap-x-16 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
        {config.mode === 'sandbox' && (
          <div className="mt-8 lg:order-last lg:mt-10">
            <TestWallet />
          </div>
        )}
        <div>{account ? <SignedIn account={account} next={next} /> : <SignedOut next={next} />}</div>
      </div>
    </>
  )
}
