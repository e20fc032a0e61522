import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { OwnClaim } from '@/components/claims/own-claim'
import { ProofList } from '@/components/claims/proof-list'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { findClaim } from '@/lib/accounts/claims/own'
import { placesOf } from '@/lib/accounts/claims/places'
import { publicProof } from '@/lib/accounts/standing'
import { accountIn } from '@/lib/api/accounts/credentials'
import { servicePath, signInPath } from '@/lib/core/paths'
import { proofPath } from '@/lib/policy/claims'
import { readId } from '@/lib/policy/fields'
import { isRepository } from '@/lib/policy/proofs'
import { latestEdition } from '@/lib/queries/edition'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Claim' }

export default async function ProofPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const bureau = siteBureau()
  const { config, db } = bureau
  const [{ id }, account] = [await params, await accountIn(bureau, await headers())]
  const row = await findClaim(db, id, account?.id)
  // It may be the visitor's own, still pending.
  if (!row && !account && readId(id)) redirect(signInPath(proofPath(Number(id))))
  if (!row) notFound()
  const proof = publicProof(row)
  const { subject, kind } = proof
  return (
    <>
      <Dateline edition={await latestEdition(db)} trail={[[subject, servicePath(subject)]]}>
        {!isRepository(subject) && 'Claim'}
      </Dateline>
      <PageHeading title={`Claim to ${subject}`}>By proof of the {kind}.</PageHeading>
      {row.accountId === account?.id ? (
        <OwnClaim proof={proof} places={placesOf(config, row)} isSandbox={config.mode === 'sandbox'} />
      ) : (
        <div className="mt-6 border-t border-rule">
          <ProofList proofs={[proof]} />
        </div>
      )}
    </>
  )
}
