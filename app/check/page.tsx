import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { HONEST_URL, SandboxExamples } from '@/components/check/examples'
import { CheckForm } from '@/components/check/form'
import { Introduction } from '@/components/check/introduction'
import { CheckResult } from '@/components/check/result'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading, Problem } from '@/components/ui/layout'
import { RulesLink } from '@/components/ui/rule'
import { checkForm, pairsOf } from '@/lib/api/check/page'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { loadEndpointFacts } from '@/lib/queries/check/endpoint'
import { latestEdition } from '@/lib/queries/edition'
import type { SearchParams } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Check before paying' }

export default async function CheckPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const bureau = siteBureau()
  const { config, db } = bureau
  const isSandbox = config.mode === 'sandbox'
  const parameters = pairsOf(await searchParams)
  const given = Object.fromEntries(parameters)
  const edition = await latestEdition(db)
  const [result, honest] = await Promise.all([
    given.url?.trim() ? checkForm(bureau, edition, parameters, await headers()).catch(asRefusal) : null,
    isSandbox && edition ? loadEndpointFacts(db, edition, new URL(HONEST_URL), null) : null,
  ])
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Check before paying">
        Assay holds a quote against the wallet and price that it has seen at that URL, the endpoint's record
        and your own limits, by <RulesLink id="check">published rules</RulesLink>. The service is not
        contacted.
      </PageHeading>
      <div className="mt-8 grid gap-x-12 gap-y-8 lg:grid-cols-[minmax(0,24rem)_minmax(0,1fr)]">
        <div
          id="result"
          aria-live="polite"
          className={`min-w-0 scroll-mt-48 lg:order-last ${result ? '' : 'order-last'}`}
        >
          {result instanceof Refusal ? (
            <Problem>Nothing was checked: {result.message}</Problem>
          ) : result ? (
            <CheckResult {...result} given={given} />
          ) : (
            <Introduction site={config.publicUrl} />
          )}
        </div>
        <div className={`min-w-0 ${result ? 'max-lg:border-t-2 max-lg:border-ink max-lg:pt-4' : ''}`}>
          <CheckForm
            key={JSON.stringify(given)}
            given={given}
            example={isSandbox ? HONEST_URL : 'https://api.example.com/quote'}
          />
          {isSandbox && <SandboxExamples seen={honest?.terms?.options[0]} />}
        </div>
      </div>
    </>
  )
}
