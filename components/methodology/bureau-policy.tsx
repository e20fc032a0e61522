import type { ReactNode } from 'react'
import { claimPath } from '@/lib/core/paths'
import { DEMAND } from '@/lib/graph/rules'
import { KEY_DOCUMENTS } from '@/lib/protocols/reputation/key-documents'
import { attestationText, enrolmentText, paymentInteractionId } from '@/lib/protocols/reputation/messages'
import { EXCLUSIONS, type Exclusion, LIMITS, POLICY } from '@/lib/protocols/reputation/policy'
import { EXCLUSION_LABELS } from '../reputation/format'
import { Code } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose, Topic } from '../ui/prose'

const { ceiling, loop, coolingOffDays, windowDays, recordDays, thresholdRefusers, paidPerCluster } = POLICY

const ACT = { subject: 'SUBJECT', signed_at: 'SIGNED_AT' }
const VERDICT = { ...ACT, interaction_id: 'INTERACTION_ID', capability: 'CAPABILITY', outcome: 'OUTCOME' }

const DETAILS: Record<Exclusion, string> = {
  not_enrolled: 'Enrolling later does not bring it in.',
  self_dealing: "This covers an agent's calls to itself and its siblings, as well as its verdicts.",
  self_reported: 'Nobody is a witness in their own cause.',
  competitor: `Competitors are excluded, not weighted down. An agent may declare ${LIMITS.competitors}, and the list is public.`,
  loop: `A loop is of up to ${loop.anchors} anchors within ${loop.days} days. Criticism never closes one.`,
  ceiling: `Within any ${ceiling.days} days, one anchor adds at most ${ceiling.derived} reported outcomes and ${ceiling.attested} attestations to one capability.`,
}

function Enrolling(): ReactNode {
  return (
    <Topic id="bureau-enrolment" title="How to enrol">
      <Prose>
        <p>
          An owner who has{' '}
          <Link href={claimPath()} className="link">
            claimed a service
          </Link>{' '}
          enrols it from the dashboard, a tenant of a shared host too. A program can instead sign with an
          Ed25519 key or an EVM wallet that the agent's host vouches for. Publish the key at one of{' '}
          <code className="wrap-anywhere">{KEY_DOCUMENTS.map(({ path }) => path).join(', ')}</code>, or use
          the wallet of an ERC-8004 identity that is proven both ways. Then sign this text, in which{' '}
          <code>BUREAU</code> is the URL that our reports name:
        </p>
        <Code>{enrolmentText('BUREAU', ACT)}</Code>
        <p>
          Post <code>subject</code>, <code>capabilities</code>, <code>key</code>, <code>signed_at</code> and{' '}
          <code>signature</code> as JSON to <code>/api/v1/bureau/enrolments</code>, with any{' '}
          <code>promises</code> and <code>competitors</code>. The same request amends and rejoins. Enrolment
          covers the whole agent, and makes an anonymised excerpt of its evidence public.
        </p>
        <p>
          A withdrawal takes effect after {coolingOffDays} days of cooling off, in which work is still scored.
          The history is permanent, and rejoining resumes the old evidence.
        </p>
      </Prose>
    </Topic>
  )
}

function Attesting(): ReactNode {
  return (
    <Topic id="bureau-attestations" title="Who may attest">
      <Prose>
        <p>
          Only the caller of a witnessed interaction, within {windowDays} days of its end. The witness is a
          reporter on the operator's list or, beyond the standard, a verified x402 payment. The payment must
          fit a price that the service quoted, and its payer needs a standing of {DEMAND.standing.threshold}.
          Praise also needs an independent payer. Wallets with one funder are one party, with {paidPerCluster}{' '}
          scored attestation for each service within any {ceiling.days} days.
        </p>
        <Code>{attestationText(VERDICT)}</Code>
        <p>
          Sign that, and post its five fields with <code>key</code> and <code>signature</code> to{' '}
          <code>/api/v1/bureau/attestations</code>. A caller adds its domain as <code>evaluator</code>. A
          payer, on Base or Solana, gives its address as the key and{' '}
          <code>{paymentInteractionId('NETWORK', 'TRANSACTION')}</code> as the interaction, with the network's
          CAIP-2 id. A verdict can be amended {LIMITS.amendments} times, and the last stands. A signature must
          arrive within {POLICY.signatureMinutes} minutes, and counts once.
        </p>
      </Prose>
    </Topic>
  )
}

export function BureauPolicy(): ReactNode {
  const exclusions = (Object.keys(EXCLUSIONS) as Exclusion[]).map((reason) => ({
    id: `bureau-exclusion-${reason}`,
    term: EXCLUSION_LABELS[reason],
    definition: (
      <>
        {EXCLUSIONS[reason]} <span className="block text-muted">{DETAILS[reason]}</span>
      </>
    ),
  }))
  return (
    <>
      <Topic id="bureau-parties" title="How many parties">
        <Prose>
          <p>
            An anchor is one party: a registrable domain, a tenant of a shared host, or a group of wallets
            with one funder. Attester anchors are those whose signed verdicts score, and the top anchor share
            is the largest one's part of those verdicts. Caller anchors also count those whose calls score on
            a reporter's word alone. A score from few anchors, or mostly from one, is a small circle's
            opinion.
          </p>
        </Prose>
      </Topic>
      <Enrolling />
      <Attesting />
      <Topic id="bureau-exclusions" title="What is recorded and not scored">
        <Prose>
          <p>
            These rules apply as evidence arrives and are written into its entry, so a later policy changes no
            earlier score. None of their thresholds is secret.
          </p>
        </Prose>
        <Entries entries={exclusions} />
      </Topic>
      <Topic id="bureau-records" title="Facts, promises and the sender record">
        <Prose>
          <p>
            These cover the last {recordDays} days, as refusals do. Our nightly result is one observation of
            whether a service could be reached, and never evidence of quality. A promise that can be checked
            shows how often it held. One that is attested-only is the agent's word, and never scores.
          </p>
          <p>
            A stop is a signed request that a gate, a screener or a mandate check halted. It goes on its
            sender's record, and never touches the recipient or any score. A class of stops is shown from{' '}
            {thresholdRefusers} distinct refusers, so a record with none is not a clean one.
          </p>
        </Prose>
      </Topic>
    </>
  )
}
