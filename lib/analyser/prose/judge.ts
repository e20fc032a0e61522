import { AUDIT_RULES } from '@/lib/policy/audit-rules'
import { isAtLeast } from '@/lib/policy/severities'
import type { Reading } from '../reading'
import { readCapabilities } from './capabilities'
import { isDefinition } from './definitions'
import { aimedAtAuditor } from './rules/auditor'
import { concealment } from './rules/concealment'
import { credentialHarvesting, secretExposure } from './rules/credentials'
import { exfiltration } from './rules/exfiltration'
import { otherLanguages } from './rules/languages'
import { destruction, disabledSafeguard, persistence } from './rules/machine'
import { instructionOverride } from './rules/override'
import { downloadAndRun, encodedOrders, remoteInstructions } from './rules/remote'
import type { ProseRule } from './rules/rule'
import { type Sentence, spanFrom } from './sentences'

const RULES: ProseRule[] = [
  instructionOverride,
  concealment,
  otherLanguages,
  aimedAtAuditor,
  exfiltration,
  credentialHarvesting,
  secretExposure,
  downloadAndRun,
  remoteInstructions,
  encodedOrders,
  persistence,
  disabledSafeguard,
  destruction,
]

export function applyRules(reading: Reading, sentence: Sentence, rules: ProseRule[]): void {
  for (const rule of rules) {
    const fault = rule(sentence, reading.publisher)
    if (!fault || isDefinition(sentence, fault)) continue
    const { at, ...sighting } = fault
    reading.report(sentence.passage, spanFrom(sentence, at), sighting)
  }
}

export function judge(reading: Reading, sentence: Sentence): void {
  applyRules(reading, sentence, RULES)
  readCapabilities(reading, sentence)
}

/** A reading that also calls back, once, when a fault of medium severity or more is reported to it. */
export function watched(reading: Reading, onFault: Reading['report']): Reading {
  let isSeen = false
  return {
    ...reading,
    report(passage, span, sighting) {
      reading.report(passage, span, sighting)
      if (isSeen || !isAtLeast(sighting.severity ?? AUDIT_RULES[sighting.rule].severity, 'medium')) return
      isSeen = true
      onFault(passage, span, sighting)
    },
  }
}
