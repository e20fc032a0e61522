import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { TokenOffers } from '@/components/claims/offers'
import { ProofList } from '@/components/claims/proof-list'
import { ClaimSearch } from '@/components/claims/search'
import { WalletOffer } from '@/components/claims/wallet-offer'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { claimablesOf, findClaimedService } from '@/lib/accounts/claims/claimable'
import { proofsOf } from '@/lib/accounts/standing'
import { walletsOf } from '@/lib/accounts/wallet-ties'
import { accountIn } from '@/lib/api/accounts/credentials'
import { servicePath, signInPath } from '@/lib/core/paths'
import { offersPath } from '@/lib/policy/claims'
import { readPastedService, unwrap } from '@/lib/policy/fields'
import { isRepository } from '@/lib/policy/proofs'
import { readRepository } from '@/lib/protocols/repository'
import { latestEdition } from '@/lib/queries/edition'
import type { SearchParams } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Claim a service' }

async function Offers({ subject }: { subject: string }): Promise<ReactNode> {
  const bureau = siteBureau()
  const { config, db, now } = bureau
  const isService = !isRepository(subject)
  const account = await accountIn(bureau, await headers())
  const [claimables, wallets, own] = await Promise.all([
    isService ? claimablesOf(db, subject) : [{ kind: 'repository' as const, subject, holds: subject }],
    isService ? walletsOf(db, subject, now()) : [],
    account ? proofsOf(db, account.id, subject) : [],
  ])
  return (
    <>
      <PageHeading title={`Claim ${subject}`}>
        Each proof has powers of its own, is shown in public, and is checked again every night.{' '}
        {!account && (
          <>
            Your first claim opens an account. If you have one,{' '}
            <Link href={signInPath(offersPath(subject))} className="link">
              sign in
            </Link>{' '}
            first.
          </>
        )}
      </PageHeading>
      <div className="grid gap-x-16 lg:grid-cols-2">
        <div className="min-w-0">
          <TokenOffers claimables={claimables} isSignedIn={account !== null} />
        </div>
        {isService && (
          <WalletOffer service={subject} wallets={wallets} isSandbox={config.mode === 'sandbox'} />
        )}
      </div>
      {own.length > 0 && (
        <Section id="own" title="Your claims to it">
          <ProofList proofs={own} isOwn />
        </Section>
      )}
    </>
  )
}

export default async function ClaimPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const { config, db } = siteBureau()
  const query = await searchParams
  const [service = '', repository = ''] = [query.service, query.repository].map((given) => [given].flat()[0])
  const id = readPastedService(service, config.publicUrl)
  const known = id && (await findClaimedService(db, id))
  const subject = known ?? readRepository(unwrap(repository))
  return (
    <>
      <Dateline edition={await latestEdition(db)} trail={known ? [[known, servicePath(known)]] : []}>
        {known && 'Claim'}
      </Dateline>
      {subject ? (
        <Offers subject={subject} />
      ) : (
        <ClaimSearch
          service={service}
          repository={repository}
          unlisted={id}
          isSandbox={config.mode === 'sandbox'}
        />
      )}
    </>
  )
}
