import type { ReactNode } from 'react'
import { CASE_DAYS, type CaseKind } from '@/lib/policy/cases'
import { Guidance } from '../forms/guidance'

const STEPS: Record<CaseKind | 'finding', { measured: string; upheld: string }> = {
  dispute: {
    measured:
      'We measure it again at once, and attach what we find. The figure is marked as under review, and still counts.',
    upheld: 'If it is upheld, a correction enters the public log and the next ratings.',
  },
  finding: {
    measured:
      "We run today's analyser on the same content at once, and attach what it finds. The finding is marked as under review, and still counts.",
    upheld: 'If it is upheld, the finding is dismissed at once, and a correction enters the public log.',
  },
  complaint: {
    measured:
      'We probe the service again at once. The complaint is published with your payment and address, and says whether you are independent of the seller.',
    upheld:
      "If it is upheld, it stands on the service's record, and counts in its AgentRank. Assay cannot refund you.",
  },
}

export function CaseRules({ kind }: { kind: keyof typeof STEPS }): ReactNode {
  return (
    <Guidance kind="steps">
      <li>{STEPS[kind].measured}</li>
      <li>A reviewer with no stake in it rules within {CASE_DAYS.toRule} days, and gives reasons.</li>
      <li>{STEPS[kind].upheld}</li>
      <li>The side that lost has {CASE_DAYS.toAppeal} days for one appeal, to another reviewer.</li>
    </Guidance>
  )
}
