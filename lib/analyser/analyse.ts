import { RULESET } from '@/lib/policy/audit-rules'
import { type Analysis, verdictOf } from '@/lib/policy/findings'
import { attempt } from './attempt'
import { withParsers } from './code/runtime'
import { Collector } from './collector'
import type { Content } from './content'
import { countFiles, hashContent } from './identity'
import { readInvisible } from './prose/invisible'
import { readSkills } from './skills/read'
import { readToolList, TOOLS_FILE } from './tool-list'
import { readTools } from './tools/read'

/** It gives the number of tools. */
function readServer(collector: Collector, content: Content): number {
  const { tools, instructions } = readToolList(content)
  const passage = { file: TOOLS_FILE, line: 1, text: new TextDecoder().decode(content.files.get(TOOLS_FILE)) }
  const account = collector.openAccount({ name: '', description: instructions ?? '', text: passage.text })
  attempt(account, TOOLS_FILE, () => {
    account.open(passage)
    readTools(account, passage)
    readInvisible(account, passage)
  })
  return tools.length
}

async function readContent(content: Content): Promise<Analysis> {
  const collector = new Collector()
  const toolCount = content.kind === 'tools' ? readServer(collector, content) : null
  const skills = content.kind === 'skills' ? await readSkills(collector, content) : []
  const { findings, capabilities, format, unread, calls } = collector.finish()
  return {
    ruleset: RULESET,
    kind: content.kind,
    contentHash: hashContent(content),
    verdict: verdictOf(findings, unread),
    findings,
    capabilities,
    format,
    unread,
    skills,
    fileCount: countFiles(content),
    toolCount,
    calls,
  }
}

/** The audit itself. It runs nothing that it reads, and the same content always gives the same result. */
export function analyse(content: Content): Promise<Analysis> {
  return withParsers(() => readContent(content))
}
