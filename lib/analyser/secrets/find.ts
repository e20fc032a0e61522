import type { Passage, Reading } from '../reading'
import { type Candidate, secretlintCandidates } from './secretlint'
import { shapedCandidates } from './shapes'

const PLACEHOLDER_WORDS =
  /example|placeholder|your[_-]?(?:api|key|token|secret|bot|app|slack|own)|redacted|changeme|dummy|sample|[_-](?:your|here|fake|token)(?![a-z\d])/i
const PLACEHOLDER_RUNS = /x{6}|0{8}|1234567|abcdefg/i
/** Too short for the secret part of a Slack webhook, which has 24 characters. */
const SHORTENED_WEBHOOK = /hooks\.slack\.com\/.*\/[^/]{0,15}$/
const TEST_FILE =
  /(?:^|\/)(?:tests?|__tests__|fixtures|testdata)\/|(?:^|\/)test_[^/]+$|[._](?:test|spec)\.\w+$/

/** A made-up key is often a few words in base64. */
function spellsWords(value: string): boolean {
  const decoded = Buffer.from(value.slice(value.indexOf('_') + 1), 'base64').toString('latin1')
  return /^[ -~]{12,}$/.test(decoded) && /test|secret|example|fake|dummy/i.test(decoded)
}

function isPlaceholder(value: string): boolean {
  // Among thousands of a private key's characters, a run or a word can be chance or padding.
  if (value.length > 300) return new Set(value).size < 20
  const isMarked = [PLACEHOLDER_WORDS, PLACEHOLDER_RUNS, SHORTENED_WEBHOOK].some((mark) => mark.test(value))
  return isMarked || spellsWords(value) || new Set(value.slice(-16)).size < 6
}

/** All that has the shape of a secret, placeholders included. */
export function findKeyShapes(text: string): Candidate[] {
  return [...secretlintCandidates(text), ...shapedCandidates(text)]
}

export function readSecrets(reading: Reading, passage: Passage, shapes = findKeyShapes(passage.text)): void {
  for (const { label, span } of shapes) {
    const value = passage.text.slice(span.start, span.end).trim()
    if (isPlaceholder(value) || !/\d|[a-z][A-Z]|[A-Z]{12}/.test(value)) continue
    // Anyone can make one of these for a test. A service's token in a test is still that service's.
    const isFixture = TEST_FILE.test(passage.file) && /^a (?:private key|webhook)/.test(label)
    reading.report(passage, span, {
      rule: 'embedded-secret',
      reason: `It holds what has the form of ${label}.`,
      ...(isFixture && { severity: 'medium' }),
    })
  }
}
