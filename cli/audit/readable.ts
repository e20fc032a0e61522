import { styleText } from 'node:util'
import { groupBy, sum } from '@/lib/core/collections'
import { formatCount, plural } from '@/lib/core/text'
import { AUDIT_RULES } from '@/lib/policy/audit-rules'
import { type Analysis, AUDIT_VERDICTS, type AuditVerdict, type Finding } from '@/lib/policy/findings'
import type { Severity } from '@/lib/policy/severities'
import { columns } from '../columns'
import type { Locator } from './places'

type Style = Parameters<typeof styleText>[0]

export interface Terminal {
  width: number
  hasColour: boolean
}

const COLOURS: Record<Severity | AuditVerdict, Style> = {
  note: 'dim',
  low: 'cyan',
  medium: 'yellow',
  high: 'red',
  critical: ['red', 'bold'],
  clear: 'green',
  minor: 'yellow',
  serious: 'red',
  incomplete: 'magenta',
}
const MARGIN = ' '.repeat(12)
/** Of capabilities and format notes. Faults are all shown. */
const MOST_NOTES = 12

function wrap(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? []
}

function tally({ findings, unread }: Analysis): string {
  const counts = [...groupBy(findings, ({ severity }) => severity)].map(([severity, same]) =>
    severity === 'note' ? plural(same.length, 'note') : `${formatCount(same.length)} ${severity}`,
  )
  return [...counts, ...(unread.length > 0 ? [`${plural(unread.length, 'file')} unread`] : [])].join(', ')
}

function extentOf({ skills, toolCount, fileCount }: Analysis): string {
  if (toolCount !== null) return plural(toolCount, 'tool')
  const copies = sum(skills.map((skill) => skill.copies.length))
  const what = skills.length === 1 ? `the skill ${skills[0]?.name}` : plural(skills.length, 'skill')
  return `${what}${copies > 0 ? ` and ${plural(copies, 'copy', 'copies')}` : ''}, in ${plural(fileCount, 'file')}`
}

/** The details first and the verdict last, where the eye lands when the command ends. */
export function asReadable(analysis: Analysis, locate: Locator, { width, hasColour }: Terminal): string {
  const paint = (style: Style, text: string): string =>
    hasColour ? styleText(style, text, { validateStream: false }) : text
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [paint('bold', title), ...lines, ''] : []
  const indented = (margin: string, text: string): string[] =>
    wrap(text, width - margin.length).map((line) => margin + line)

  function placeOf(finding: Finding): string {
    const { file, line } = locate(finding)
    return `${file}:${line}`
  }

  function fault(finding: Finding, index: number): string[] {
    const { severity, rule, quote, reason, fix } = finding
    const heading = `${paint('bold', AUDIT_RULES[rule].title)} ${paint('dim', `(${rule})`)}`
    return [
      ...(index > 0 ? [''] : []),
      `  ${paint(COLOURS[severity], severity.padEnd(10))}${heading}`,
      MARGIN + paint('underline', placeOf(finding)),
      `${MARGIN}${paint('dim', '│')} ${quote}`,
      ...indented(MARGIN, reason),
      ...indented(MARGIN, `Fix: ${fix}`),
    ]
  }

  /** Each thing is said once, with the first place where it is so. */
  function notes(findings: Finding[]): string[] {
    const groups = [...groupBy(findings, ({ reason }) => reason)]
    const lines = groups.slice(0, MOST_NOTES).flatMap(([reason, [first, ...others]]) => {
      const more = others.length > 0 ? ` and ${formatCount(others.length)} more` : ''
      return first ? [...indented('  ', reason), paint('dim', `    ${placeOf(first)}${more}`)] : []
    })
    const left = sum(groups.slice(MOST_NOTES).map(([, same]) => same.length))
    return left > 0 ? [...lines, `  And ${formatCount(left)} more, which --json lists.`] : lines
  }

  const { verdict, findings, unread, capabilities, format, skills, contentHash, ruleset } = analysis
  const unreadLines = unread.flatMap(({ file, cause }) => [
    `  ${locate({ file, line: 1 }).file}`,
    ...indented('    ', cause),
  ])
  const marked = skills.length > 1 ? skills.filter((skill) => skill.verdict !== 'clear') : []
  const rows = marked.map((skill) => ['', AUDIT_VERDICTS[skill.verdict], skill.name, skill.path || '.'])
  const others = skills.length - marked.length
  const skillLines =
    rows.length === 0
      ? []
      : [columns(rows), ...(others > 0 ? [`  No faults found in ${plural(others, 'other')}.`] : [])]
  const counts = tally(analysis)
  return [
    ...section('Format, which does not bear on the verdict', notes(format)),
    ...section('Capabilities, which are not faults', notes(capabilities)),
    ...section('Notes', findings.filter(({ severity }) => severity === 'note').flatMap(fault)),
    ...section('Faults', findings.filter(({ severity }) => severity !== 'note').flatMap(fault)),
    ...section('Unread', unreadLines),
    ...section('Skills', skillLines),
    paint('bold', paint(COLOURS[verdict], AUDIT_VERDICTS[verdict])) + (counts && `: ${counts}`),
    `Audited ${extentOf(analysis)}, by ruleset ${ruleset}. Nothing was run.`,
    paint('dim', contentHash),
  ].join('\n')
}
