import { z } from 'zod'
import { oneOf } from '@/lib/core/choices'
import type { Config, Mode } from '@/lib/core/config'
import { Refusal } from '@/lib/core/errors'
import { PROTOCOLS } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import { storeListings } from '@/lib/ingest/store'
import type { HttpClient } from '@/lib/net/client'
import type { ProbeResult } from '@/lib/probes/probe'
import { probeOnce } from '@/lib/probes/probe-once'
import { readProbeUrl, schemeOf, URL_DEFECTS } from '@/lib/protocols/addresses'
import { bareListing } from '@/lib/protocols/listing'
import { hostOf, serviceIdOf } from '@/lib/protocols/service-id'
import { bareTerms } from '@/lib/protocols/x402/listed-input'
import { takeTurn } from './limits'

export const submissionInput = z.object({
  url: z.string({ error: 'must be the address of your service' }),
  protocol: oneOf(PROTOCOLS),
  /** For an x402 route. */
  method: z.enum(['GET', 'POST'], { error: 'must be GET or POST' }).default('GET'),
})

export type Submission = z.infer<typeof submissionInput>

export interface Receipt {
  url: URL
  serviceId: string
  wasListed: boolean
  /** Shown to the sender only. It is not evidence, so submitting again cannot pad uptime. */
  trial: ProbeResult
}

function readAddress(text: string, mode: Mode): URL {
  // People leave out the scheme.
  const hasScheme = text === '' || /^[a-z][a-z\d+.-]*:(?!\d)/i.test(text)
  const url = readProbeUrl(hasScheme ? text : `${schemeOf(mode)}://${text}`, mode)
  if (typeof url !== 'string') return url
  const isOutside = url === 'private_host' && mode === 'sandbox'
  throw new Refusal(
    422,
    url,
    isOutside
      ? 'The sandbox contacts only its own hosts, which end in .test.'
      : `That address ${URL_DEFECTS[url]}.`,
  )
}

/** Lists a URL on anyone's word, and tries it once. */
export async function submit(
  { config, db, http }: { config: Config; db: Database; http: HttpClient },
  submission: Submission,
  { sender, now }: { sender: string; now: Date },
): Promise<Receipt> {
  const { protocol } = submission
  const url = readAddress(submission.url.trim(), config.mode)
  // A fragment is never sent, so it would only list one endpoint many times over.
  url.hash = ''
  await takeTurn(db, sender, hostOf(url), now)

  const terms = protocol === 'x402' ? bareTerms(submission.method) : null
  const trial = await probeOnce(config, http, { url, protocol, listings: terms ? [terms] : [] })
  if (trial.reason === 'private_address')
    throw new Refusal(422, 'private_host', 'That address leads to a host that is not public.')

  const listings = await db.listing.findMany({
    where: { delistedAt: null, endpoints: { some: { endpoint: { protocol, href: url.href } } } },
    select: { source: true },
  })
  // A stranger must not be able to change how a listed endpoint is probed, unless the new way works.
  const mendsOwnListing =
    trial.verdict === 'confirmed' && listings.every(({ source }) => source === 'submissions')
  if (listings.length === 0 || mendsOwnListing) {
    const sighting = { source: 'submissions', feed: 'submissions', at: now }
    await db.$transaction((tx) => storeListings(tx, sighting, [bareListing({ protocol, url, terms })]))
  }
  return { url, serviceId: serviceIdOf(url), wasListed: listings.length > 0, trial }
}
