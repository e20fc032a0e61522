import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { formatCount } from '@/lib/core/text'
import { ungradedIn } from '@/lib/graph/funnel'
import type { Findings } from '@/lib/graph/report'
import { EXCLUSION_RULES, EXCLUSIONS, type ExclusionRule } from '@/lib/graph/rules'
import { EVIDENCE, EVIDENCE_IDS } from '@/lib/protocols/transfer'
import { Link } from '../ui/link'
import { Rule } from '../ui/rule'
import { FigureHead } from '../ui/table'

function Term({ id, label, text }: { id: string; label: string; text: string }): ReactNode {
  return (
    <th scope="row">
      <Rule id={id}>{label}</Rule>
      <span className="block text-xs text-muted">{text}</span>
    </th>
  )
}

export function ExclusionTable({
  excluded,
  evidenceOf,
}: Pick<Findings, 'excluded'> & { evidenceOf?(rule: ExclusionRule): string }): ReactNode {
  const rows = EXCLUSION_RULES.flatMap((rule) => {
    const taken = excluded[rule]
    return taken ? [{ rule, ...taken }] : []
  })
  return (
    <table className="ledger figures">
      <FigureHead columns={['Not independent', 'Count', 'Volume', 'Payers']} />
      <tbody>
        {rows.length === 0 && (
          <tr>
            <td colSpan={4} className="text-muted">
              No <Rule id="demand-exclusions">rule</Rule> excluded any of the payments seen.
            </td>
          </tr>
        )}
        {rows.map(({ rule, count, volume, payers }) => (
          <tr key={rule}>
            <Term id={`exclusion-${rule}`} {...EXCLUSIONS[rule]} />
            <td className="text-right">
              {evidenceOf ? (
                <Link href={evidenceOf(rule)} className="link">
                  {formatCount(count)}
                </Link>
              ) : (
                formatCount(count)
              )}
            </td>
            <td className="text-right">{formatUsdc(volume)}</td>
            <td className="text-right">{rule === 'payer_unknown' ? '—' : formatCount(payers)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function EvidenceTable({ funnel, evidence }: Pick<Findings, 'funnel' | 'evidence'>): ReactNode {
  const ungraded = ungradedIn({ funnel, evidence })
  return (
    <table className="ledger figures">
      <FigureHead columns={['Evidence', 'Transfers']} />
      <tbody>
        {EVIDENCE_IDS.filter((grade) => evidence[grade]).map((grade) => (
          <tr key={grade}>
            <Term id={`evidence-${grade}`} {...EVIDENCE[grade]} />
            <td className="text-right">{formatCount(evidence[grade] ?? 0)}</td>
          </tr>
        ))}
        {ungraded > 0 && (
          <tr>
            <Term
              id="demand-coverage"
              label="Not graded yet"
              text="Its evidence has not been read, so it may be a payment."
            />
            <td className="text-right">{formatCount(ungraded)}</td>
          </tr>
        )}
      </tbody>
    </table>
  )
}
