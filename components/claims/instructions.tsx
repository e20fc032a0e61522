import type { ReactNode } from 'react'
import { addressOf, type Place } from '@/lib/policy/claims'
import type { PublicProof } from '@/lib/policy/proofs'
import { PublishToken } from '../sandbox/publish-token'
import { Copyable } from '../ui/copyable'

function introduce({ kind, holds }: PublicProof, place: Place): [title: string, advice: string] {
  if (kind === 'repository')
    return [
      'A line of assay.txt',
      'Commit it at the root of the default branch. The file may hold other lines too. GitHub can take a few minutes to serve a change.',
    ]
  if (place.kind === 'file')
    return [
      'A file',
      'Serve it at this very address, with no redirect. If the file exists, add this member to it. For several tokens, give a list.',
    ]
  const [, domain] = place.name.split(/\.(.*)/)
  return domain === holds
    ? [
        'A TXT record',
        'Some DNS panels add the domain to the name by themselves. A new record can take some minutes to be seen.',
      ]
    : [
        'A TXT record for the whole domain',
        `This one record also serves each other host of ${domain} that you claim.`,
      ]
}

interface Props {
  proof: PublicProof
  places: Place[]
  isSandbox: boolean
}

export function Instructions({ proof, places, isSandbox }: Props): ReactNode {
  return places.map((place) => {
    const [title, advice] = introduce(proof, place)
    return (
      <div
        key={addressOf(place)}
        className="space-y-2 border-b border-rule pb-4 text-sm not-first-of-type:pt-4"
      >
        <h3 className="font-medium">{title}</h3>
        <p className="leading-relaxed text-muted wrap-anywhere">{advice}</p>
        <Copyable label={place.kind === 'dns' ? 'Name' : 'Address'}>{addressOf(place)}</Copyable>
        {place.kind === 'dns' ? (
          <Copyable label="Value">{place.value}</Copyable>
        ) : (
          <Copyable label="Content">{place.body}</Copyable>
        )}
        {isSandbox && <PublishToken place={place} />}
      </div>
    )
  })
}
