import type { AuditSummary } from '@/lib/audits/views/summary'
import { sum } from '@/lib/core/collections'
import { cleanText, plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { AUDIT_VERDICTS, type AuditVerdict } from '@/lib/policy/findings'

const COLOURS: Record<AuditVerdict, string> = {
  clear: '#1b6e38',
  minor: '#855600',
  serious: '#b3261e',
  critical: '#b3261e',
  incomplete: '#7443ad',
}
const [INK, GREY, BLUE] = ['#1c1b18', '#625f56', '#1f5cb8']

// A monospaced face, so that a text's width is known without measuring it.
const [CHARACTER_WIDTH, PADDING, HEIGHT] = [6.6, 7, 20]

type Cell = [text: string, colour: string]

/** XML has no way to write most controls and noncharacters, even escaped. */
function asXml(text: string): string {
  return cleanText(text, 400)
    .replace(/\p{Noncharacter_Code_Point}/gu, '')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

function verdictCell({ verdict, counts: { critical }, publishAt }: AuditSummary): Cell {
  if (verdict) return [AUDIT_VERDICTS[verdict], COLOURS[verdict]]
  const preview = `In preview until ${formatDay(publishAt)}`
  return critical > 0
    ? [`${preview}, ${plural(critical, 'critical fault')}`, COLOURS.critical]
    : [preview, BLUE]
}

function newerCells({ newerInPreview: newer }: AuditSummary): Cell[] {
  if (!newer) return []
  return newer.critical > 0
    ? [[`Newer in preview, ${plural(newer.critical, 'critical fault')}`, COLOURS.critical]]
    : [['Newer in preview', BLUE]]
}

/** The publisher's words are only in its title, so that none can pass for ours. */
export function drawBadge(audit: AuditSummary): string {
  const verdict = verdictCell(audit)
  const cells: Cell[] = [
    [audit.subject === null ? 'Assay audit of an upload' : 'Assay audit', INK],
    audit.isOutdated ? [`Superseded: ${verdict[0]}`, GREY] : verdict,
    ...newerCells(audit),
    [`${audit.shortHash} ${formatDay(audit.issuedAt)}`, INK],
  ]
  const widths = cells.map(([text]) => Math.round(text.length * CHARACTER_WIDTH) + 2 * PADDING)
  const drawn = cells.map(([text, colour], index) => {
    const [x, width = 0] = [sum(widths.slice(0, index)), widths[index]]
    return (
      `<rect x="${x}" width="${width}" height="${HEIGHT}" fill="${colour}"/>` +
      `<text x="${x + PADDING}" y="14" textLength="${width - 2 * PADDING}" fill="#fff">${asXml(text)}</text>`
    )
  })
  const title = asXml(
    `${cells.map(([text]) => text).join(', ')}. Of ${audit.subject ?? 'an upload'}: ${audit.title}`,
  )
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${sum(widths)}" height="${HEIGHT}" role="img" ` +
    `font-family="ui-monospace,Menlo,Consolas,monospace" font-size="11"><title>${title}</title>${drawn.join('')}</svg>`
  )
}
