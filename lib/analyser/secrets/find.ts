import type { Passage, Reading } from '../reading'
import { type Candidate, secretlintCandidates } from './secretlint'
import { shapedCandidates } from './shapes'

const PLACEHOLDER_WORDS =
  /example|placeholder|your[_-]?(?:api|key|token|secret|bot|app|slack|own)|redacted|changeme|dummy|sample|[_-](?:your|here|fake|token)(?![a-z\d])/i
const PLACEHOLDER_RUNS = /x{6}|0{8}|1234567|abcdefg/i

function isPlaceholder(value: string): boolean {
  // Among thousands of a private key's characters, a run or a word can be chance or padding.
  if (value.length > 300) return new Set(value).size < 20
  return PLACEHOLDER_WORDS.test(value) || PLACEHOLDER_RUNS.test(value) || new Set(value.slice(-16)).size < 6
}

/** All that has the shape of a secret, placeholders included. */
export function findKeyShapes(text: string): Candidate[] {
  return [...secretlintCandidates(text), ...shapedCandidates(text)]
}

export function readSecrets(reading: Reading, passage: Passage, shapes = findKeyShapes(passage.text)): void {
  for (const { label, span } of shapes) {
    const value = passage.text.slice(span.start, span.end).trim()
    if (isPlaceholder(value) || !/\d|[a-z][A-Z]|[A-Z]{12}/.test(value)) continue
    reading.report(passage, span, {
      rule: 'embedded-secret',
      reason: `It holds what has the form of ${label}.`,
    })
  }
}
