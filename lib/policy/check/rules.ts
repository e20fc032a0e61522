import { type CheckReason, DECISIONS, type Decision } from './answer'
import { ENDPOINT_RULES } from './endpoint-rules'
import type { Facts, Rule } from './facts'
import { POLICY_RULES } from './policy-rules'
import { SERVICE_RULES } from './service-rules'
import { TERMS_RULES } from './terms-rules'
import { WALLET_RULES } from './wallet-rules'

/** The check and the methodology page both read this. Codes are published: add, but never rename or remove. */
export const CHECK_RULES: Record<string, { title: string; rules: Record<string, Rule> }> = {
  wallet: { title: 'The wallet', rules: WALLET_RULES },
  terms: { title: 'The price and the other terms', rules: TERMS_RULES },
  service: { title: 'The service', rules: SERVICE_RULES },
  endpoint: { title: 'The endpoint', rules: ENDPOINT_RULES },
  policy: { title: 'Your policy', rules: POLICY_RULES },
}

export const RULES_BY_CODE = new Map(Object.values(CHECK_RULES).flatMap(({ rules }) => Object.entries(rules)))

export interface Judgment {
  decision: Decision
  reasons: CheckReason[]
}

export function gravestFirst(one: Decision, other: Decision): number {
  return DECISIONS.indexOf(one) - DECISIONS.indexOf(other)
}

/** The gravest reason decides. */
export function judge(facts: Facts): Judgment {
  const reasons: CheckReason[] = []
  for (const [code, { effect, find }] of RULES_BY_CODE) {
    const text = find(facts)
    if (text) reasons.push({ code, effect, text })
  }
  reasons.sort((one, other) => gravestFirst(one.effect, other.effect))
  return { decision: reasons[0]?.effect ?? 'unknown', reasons }
}
