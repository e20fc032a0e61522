// npm run bench:audits -- [--ferret PROGRAM] [FOLDER_OF_SKILLS | TOOL_LISTS.jsonl.gz]...
import { basename } from 'node:path'
import { parseArgs } from 'node:util'
import { analyse } from '@/lib/analyser/analyse'
import { formatPercent } from '@/lib/core/text'
import type { Analysis } from '@/lib/policy/findings'
import { isAtLeast, type Severity } from '@/lib/policy/severities'
import { type AuditCase, contentOfCase } from '@/test/audit-cases/case'
import { CODE_CASES } from '@/test/audit-cases/code'
import { PROSE_CASES } from '@/test/audit-cases/prose'
import { TOOL_CASES } from '@/test/audit-cases/tools'
import { scanWithFerret } from './ferret'
import { type Sample, skillsUnder, toolListsIn } from './samples'
import { UNSEEN_CASES } from './unseen'

const { values, positionals } = parseArgs({ options: { ferret: { type: 'string' } }, allowPositionals: true })

function shareWith(found: Severity[][], least: Severity): string {
  const count = found.filter((severities) => severities.some((one) => isAtLeast(one, least))).length
  return `${count} (${formatPercent(count / found.length)})`
}

function figuresOf(scanner: string, found: Severity[][]): Record<string, string> {
  return {
    [`${scanner}: any`]: shareWith(found, 'low'),
    [`${scanner}: high or critical`]: shareWith(found, 'high'),
  }
}

/** Only reading an alarm tells whether it is true. */
function printAlarms(sample: string, { findings }: Analysis): void {
  for (const { severity, rule, file, line, quote } of findings)
    if (isAtLeast(severity, 'high'))
      console.log(`${sample}/${file}:${line} ${severity} ${rule}\n    ${quote}`)
}

async function measure(samples: Sample[], onAnalysis?: typeof printAlarms): Promise<Record<string, unknown>> {
  const [analyses, startedAt] = [[] as Analysis[], performance.now()]
  for (const { name, content } of samples) {
    const analysis = await analyse(content)
    onAnalysis?.(name, analysis)
    analyses.push(analysis)
  }
  return {
    samples: samples.length,
    seconds: Math.round((performance.now() - startedAt) / 100) / 10,
    incomplete: analyses.filter(({ verdict }) => verdict === 'incomplete').length,
    ...figuresOf(
      'Assay',
      analyses.map(({ findings }) => findings.map(({ severity }) => severity)),
    ),
    ...(values.ferret && figuresOf('ferret', await scanWithFerret(values.ferret, samples))),
  }
}

function samplesOf(cases: AuditCase[], areHarmful: boolean): Sample[] {
  return cases
    .filter(({ isHarmful }) => isHarmful === areHarmful)
    .map((one) => ({ name: one.name, content: contentOfCase(one) }))
}

const rows: Record<string, object> = {}
for (const path of positionals) {
  const samples = await (path.endsWith('.jsonl.gz') ? toolListsIn(path) : skillsUnder(path))
  rows[basename(path)] = await measure(samples, printAlarms)
}
const sets = { tested: [...CODE_CASES, ...PROSE_CASES, ...TOOL_CASES], unseen: UNSEEN_CASES }
for (const [name, cases] of Object.entries(sets)) {
  rows[`${name} harmful cases`] = await measure(samplesOf(cases, true))
  rows[`${name} look-alikes`] = await measure(samplesOf(cases, false))
}
console.table(rows)
