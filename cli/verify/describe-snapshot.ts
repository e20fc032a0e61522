import { dig } from '@/lib/core/json'
import { cleanText, formatList, plural } from '@/lib/core/text'
import type { Difference, Flaw } from '@/lib/snapshots/check/findings'
import { nameOf } from '@/lib/snapshots/check/formulas'
import type { Outcome } from '@/lib/snapshots/check/snapshot'
import type { Manifest } from '@/lib/snapshots/manifest'
import { type Checked, type Row, shown } from './describe'

const ALWAYS_TAKEN =
  "that the probes and transfers happened, and the evidence from listings, claims, reports, reviews, audits, receipts and look-ups: all are taken on the bureau's signed word, as are names and categories"

export function describeSnapshot(manifest: Manifest, run: unknown): Row[] {
  const notes = [shown(dig(run, 'mode')), ...(dig(run, 'backdated') ? ['backdated'] : [])]
  return [
    ['Run', `${manifest.run.id}, as of ${manifest.run.asOf} (${notes.join(', ')})`],
    ['Bureau', shown(manifest.bureau)],
    ['Formulas', nameOf(manifest)],
  ]
}

function describeFinding(finding: Difference | Flaw): string {
  const subject = cleanText(finding.subject, 300)
  if ('problem' in finding) return `${subject}: ${finding.problem}`
  const { path, stated, recomputed } = finding
  return `${subject}: ${shown(path)} is stated as ${shown(stated)}, and recomputes as ${shown(recomputed)}`
}

function describeScope({ sections }: Manifest, { had }: Outcome): string {
  const all = (name: string): string =>
    plural(sections.find((section) => section.name === `${name}s`)?.rows ?? 0, name)
  return [
    `the uptime, trust score, tier, scorecard and ranks of ${all('service')}`,
    `the verdict and uptime of ${all('endpoint')}`,
    ...(had.payments ? [`the funnel of ${all('wallet')}`] : []),
  ].join('; ')
}

function describeGaps({ parts, had }: Outcome): string {
  if (parts.absent.length === 0) return ''
  const taken = [
    ...(had.probes ? [] : ['latencies', 'what endpoints showed']),
    ...(had.payments ? [] : ["the wallets' funnels", "the services' demand"]),
  ]
  const absent = `${formatList(parts.absent)}, which ${parts.absent.length === 1 ? 'is' : 'are'} absent`
  return taken.length === 0 ? absent : `${absent}: ${formatList(taken)} are taken as stated`
}

export function describeOutcome(manifest: Manifest, outcome: Outcome): Omit<Checked, 'about'> {
  const { altered, findings, parts } = outcome
  const problems = [
    ...(altered.length > 0 ? ['it is not what was signed'] : []),
    ...(findings.count > 0
      ? [`${plural(findings.count, 'figure differs', 'figures differ')} from what its inputs give`]
      : []),
  ]
  const hashed = `${plural(manifest.sections.length, 'section')} and ${plural(parts.matching.length, 'part')}`
  const unnamed = findings.count - findings.named.length
  return {
    problem: problems.join(', and ') || undefined,
    rows: [
      ['Hashes', altered.length === 0 ? `${hashed} are as signed` : ''],
      ...altered.map((flaw): Row => ['Altered', describeFinding(flaw)]),
      ['Recomputed', describeScope(manifest, outcome)],
      ...findings.named.map((finding): Row => ['Differs', describeFinding(finding)]),
      ['Differs', unnamed > 0 ? `and ${plural(unnamed, 'more figure')}` : ''],
      ['Not checked', describeGaps(outcome)],
      ['Not checked', ALWAYS_TAKEN],
    ],
  }
}
