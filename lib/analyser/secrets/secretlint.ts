// The rules are called directly, through their own interface. Secretlint's runner keeps profiling marks of
// every file for ever, and searches them all at each new one.
import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import type { Span } from '../reading'

export interface Candidate {
  label: string
  span: Span
}

type Rule = (typeof rules)[number]
type Context = Parameters<Rule['create']>[0]
type Source = Parameters<NonNullable<ReturnType<Rule['create']>['file']>>[0]

/** Left out: `filter-comments` lets a file silence the scan, `gcp` reads the disk, and `shapes.ts` knows more of the rest. */
const LABELS: Record<string, string> = {
  npm: 'an npm token',
  slack: 'a Slack credential',
  openai: 'an OpenAI key',
  anthropic: 'an Anthropic key',
  linear: 'a Linear key',
  sendgrid: 'a SendGrid key',
  shopify: 'a Shopify token',
  github: 'a GitHub token',
  '1password': 'a 1Password token',
}

export function secretlintCandidates(content: string): Candidate[] {
  const found: Candidate[] = []
  for (const rule of rules) {
    const label = LABELS[rule.meta.id.replace('@secretlint/secretlint-rule-', '')]
    if (!label) continue
    const context = {
      createTranslator: () => () => '',
      report: ({ range: [start, end] }: { range: [number, number] }) =>
        found.push({ label, span: { start, end } }),
    }
    rule.create(context as unknown as Context, {}).file?.({ content, filePath: 'text' } as Source)
  }
  return found
}
