import { z } from 'zod'
import { dig, type JsonObject } from '@/lib/core/json'
import { plural } from '@/lib/core/text'
import { storableJson } from '@/lib/db/storable'
import { RULESET } from '@/lib/policy/audit-rules'
import { AUDIT_VERDICTS, verdictOf } from '@/lib/policy/findings'
import { SEVERITIES } from '@/lib/policy/severities'
import { canonicalJson } from '@/lib/protocols/reputation/canonical'
import { VerificationError } from '@/lib/protocols/reputation/envelope'
import { type Checked, type Row, shown } from './describe'

const LAPSE = 'whether a later report supersedes it, or a reviewer has dismissed a finding'

// Loose, since a later release may add members and rules.
const analysisForm = z.looseObject({
  ruleset: z.string(),
  contentHash: z.string(),
  verdict: z.string(),
  findings: z.array(z.looseObject({ severity: z.enum(SEVERITIES) })),
  unread: z.array(z.looseObject({ file: z.string(), cause: z.string() })),
})
type Stated = z.infer<typeof analysisForm>

function describeSource(source: unknown): string {
  const part = (name: string): string => shown(dig(source, name))
  if (part('kind') === 'mcp') return `the MCP server at ${part('url')}`
  if (part('kind') !== 'github') return 'an upload, of no known publisher'
  return `${[part('repository'), part('path')].filter(Boolean).join('/')} at ${part('commit')}`
}

function describeAudit({ id, source, paidBy, bureau, issuedAt }: JsonObject, analysis: Stated): Row[] {
  const { findings, unread, contentHash, ruleset } = analysis
  return [
    ['Audit', `${shown(id)}, of ${describeSource(source)}`],
    ['Content', shown(contentHash)],
    [
      'Verdict',
      `${AUDIT_VERDICTS[verdictOf(findings, unread)]}, which follows from ${plural(findings.length, 'finding')}`,
    ],
    ['Ruleset', shown(ruleset)],
    ['Paid by', paidBy ? `${shown(dig(paidBy, 'payer'))} on ${shown(dig(paidBy, 'network'))}` : 'nobody'],
    ['Bureau', shown(bureau)],
    ['Issued', shown(issuedAt)],
  ]
}

async function reanalysed(stated: Stated, path: string): Promise<Omit<Checked, 'about'>> {
  const [{ readPath }, { hashContent }] = await Promise.all([
    import('@/lib/analyser/intake/path'),
    import('@/lib/analyser/identity'),
  ])
  const content = await readPath(path)
  const hash = hashContent(content)
  if (hash !== stated.contentHash)
    return { rows: [['Differs', `your content is ${hash}`]], problem: 'it is of other content' }
  const same: Row = ['Recomputed', 'your content has that hash']

  const { analyse } = await import('@/lib/analyser/analyse')
  const ours: JsonObject = JSON.parse(storableJson(await analyse(content)))
  const differing = Object.keys(ours).filter(
    (name) => name !== 'ruleset' && canonicalJson(ours[name]) !== canonicalJson(stated[name]),
  )
  if (differing.length === 0)
    return { rows: [['Recomputed', 'your content has that hash, and gives the same findings']] }
  if (stated.ruleset !== RULESET)
    return { rows: [same, ['Not checked', `the findings, since this release has ruleset ${RULESET}`]] }
  return {
    rows: [same, ['Differs', differing.join(', ')]],
    problem: 'its analysis does not follow from the content',
  }
}

/** What there is to check of an audit report once its signature holds. `id` is the one that was asked for. */
export async function checkAudit(
  report: JsonObject,
  asked: { id?: number; content?: string },
): Promise<Checked> {
  const { data: analysis } = analysisForm.safeParse(report.analysis)
  if (!analysis) throw new VerificationError('its analysis is not in a form that this release reads')
  if (asked.id !== undefined && report.id !== asked.id) throw new VerificationError('it is another audit')
  if (analysis.verdict !== verdictOf(analysis.findings, analysis.unread))
    throw new VerificationError('its verdict does not follow from its findings')

  const { rows, problem }: Omit<Checked, 'about'> =
    asked.content === undefined
      ? { rows: [['Not checked', 'the findings. Give --content to audit your own copy again.']] }
      : await reanalysed(analysis, asked.content)
  return { about: describeAudit(report, analysis), rows: [...rows, ['Not checked', LAPSE]], problem }
}
