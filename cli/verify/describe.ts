import { arrayOf, dig, type JsonObject } from '@/lib/core/json'
import { cleanText, formatPercent, plural } from '@/lib/core/text'
import type { Difference } from '@/lib/scoring/reputation/recompute'

export type Row = [label: string, text: string]

/** What a report whose signature holds is about, and what else was checked. */
export interface Checked {
  about: Row[]
  rows: Row[]
  /** What is wrong with it, as a clause. */
  problem?: string
}

/** A report may come from any bureau, so what it says is a stranger's text. */
export function shown(value: unknown): string {
  return cleanText(typeof value === 'string' ? value : (JSON.stringify(value) ?? 'nothing'), 200)
}

/** The standard allows no score without its sample size and its concentration. */
function qualityOf({ quality, evidence }: JsonObject): string {
  const [lcb, events] = [dig(quality, 'lcb'), `${shown(dig(quality, 'n_eff'))} effective events`]
  if (lcb === undefined) return `no bound yet, from ${events}`
  const share = (name: string): string => formatPercent(Number(dig(evidence, name) ?? 0))
  return [
    `lower bound ${shown(lcb)} from ${events}`,
    `${plural(Number(dig(evidence, 'attester_anchors')), 'attesting anchor')}, the largest ${share('top_anchor_share')}`,
    ...(dig(evidence, 'value_judgment_share') ? [`${share('value_judgment_share')} value judgments`] : []),
  ].join('; ')
}

export function describeReport(report: JsonObject): Row[] {
  const { subject, anchor, capability, enrollment, members, quality, bureau, issued_at, expires_at } = report
  const about: Row[] = members
    ? [['Organization', `${shown(anchor)}, with ${plural(arrayOf(members).length, 'member')}`]]
    : [
        ['Subject', shown(subject)],
        ['Capability', capability ? shown(capability) : ''],
        ['State', shown(enrollment)],
        ['Quality', quality ? qualityOf(report) : ''],
      ]
  return [...about, ['Bureau', shown(bureau)], ['Valid', `from ${shown(issued_at)} to ${shown(expires_at)}`]]
}

export function describeDifference({ path, stated, recomputed }: Difference): Row {
  return [
    'Differs',
    `${shown(path)}: the report says ${shown(stated)}, and the excerpt gives ${shown(recomputed)}`,
  ]
}

export function asText(headline: string, rows: Row[]): string {
  const lines = rows.filter(([, text]) => text).map(([label, text]) => `  ${label.padEnd(14)}${text}`)
  return [headline, ...lines].join('\n')
}
