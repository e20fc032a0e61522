import type { ReactNode } from 'react'
import type { OrderView } from '@/lib/api/orders/schemas'
import { formatCount, plural } from '@/lib/core/text'
import { Facts } from '../ui/layout'
import { exactUsdc, nameOfSource } from './format'

const NAMES_SHOWN = 20

function hash(text: string): ReactNode {
  return <span className="font-mono text-xs">{text}</span>
}

/** Each is isolated, so that one publisher's right-to-left text reorders nothing beside it. */
function Names({ names, nameCount }: OrderView['scope']): ReactNode {
  return (
    <>
      {names.slice(0, NAMES_SHOWN).map((name, place) => (
        <span key={place}>
          {place > 0 && ', '}
          <bdi>{name}</bdi>
        </span>
      ))}
      {nameCount > NAMES_SHOWN && ` and ${formatCount(nameCount - NAMES_SHOWN)} more`}
    </>
  )
}

export function Pinned({ order: { source, scope, contentHash, price } }: { order: OrderView }): ReactNode {
  const { nameCount, fileCount, bytes } = scope
  const facts: [string, ReactNode][] = [
    ['Source', source.kind === 'upload' ? 'An upload, with no publisher' : nameOfSource(source)],
    ['Commit', source.commit && hash(source.commit)],
    [plural(nameCount, scope.kind === 'tools' ? 'tool' : 'skill'), nameCount > 0 && <Names {...scope} />],
    ['Size', `${plural(fileCount, 'file')}, ${plural(bytes, 'byte')}`],
    ['Hash', hash(contentHash)],
    ['Price', exactUsdc(price)],
  ]
  return <Facts facts={facts.filter(([, value]) => value)} />
}
