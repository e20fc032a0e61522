import type { ReactNode } from 'react'
import type { AnsweredEntry } from '@/lib/queries/proceedings'
import { Block } from '../reputation/block'
import { AnswerLinks, ProceedingsNote } from './proceedings'

/** It follows the signed report, and is no part of it. */
export function AnsweredEntries({ entries }: { entries: AnsweredEntry[] }): ReactNode {
  if (entries.length === 0) return null
  return (
    <div className="mt-6">
      <Block
        id="reputation-answers"
        title="Disputed or answered entries"
        aside="Not part of the signed report"
      >
        <ul>
          {entries.map((entry) => (
            <li key={entry.seq} className="border-b border-rule py-2">
              <span className="mr-2">Ledger entry {entry.seq}</span>
              <AnswerLinks of={entry} about={`entry ${entry.seq}`} canDispute={!entry.correction} />
              <ProceedingsNote of={entry} />
            </li>
          ))}
        </ul>
      </Block>
    </div>
  )
}
