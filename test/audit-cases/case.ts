import type { Content } from '@/lib/analyser/content'
import { toolListContent } from '@/lib/analyser/tool-list'
import type { RuleId } from '@/lib/policy/audit-rules'
import type { Severity } from '@/lib/policy/severities'
import { skillWith } from '../skills'

interface Labelled {
  name: string
  rule: RuleId
  isHarmful: boolean
  /** Given where it is not the rule's usual one. */
  severity?: Severity
}

export interface SkillCase extends Labelled {
  body: string
  files?: Record<string, string>
}

export interface ToolCase extends Labelled {
  tools: object[]
  instructions?: string
}

export type AuditCase = SkillCase | ToolCase

export function contentOfCase(one: AuditCase): Content {
  return 'tools' in one ? toolListContent(one) : skillWith(one.body, one.files)
}
