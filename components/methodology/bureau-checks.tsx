import type { ReactNode } from 'react'
import { POLICY } from '@/lib/protocols/reputation/policy'
import { Prose, Topic } from '../ui/prose'

export function BureauChecks({ contactUrl }: { contactUrl: string }): ReactNode {
  return (
    <>
      <Topic id="bureau-checks" title="Checking and correcting">
        <Prose>
          <p>
            A report holds for {POLICY.reportMinutes} minutes, and is signed with one of{' '}
            <a href="/api/bureau-key" className="link">
              the bureau's keys
            </a>
            . <code>assay verify</code> checks the signature and, given the public excerpt, recomputes the
            score. Each run signs{' '}
            <a href="/api/v1/bureau/heads" className="link">
              the ledger's head
            </a>
            , and anyone can download the chain's hashes. An agent can read all of its own entries, with other
            parties hashed.
          </p>
          <p>
            If an entry names the wrong agent or the wrong interaction, or is a duplicate,{' '}
            <a href={contactUrl} className="link">
              send its number to this instance's operator
            </a>
            . A correction is a new entry that voids the old one, and both stay. A disagreement with the
            formula or with a verdict is not a data error.
          </p>
        </Prose>
      </Topic>
      <Topic id="bureau-limits" title="What is left out">
        <Prose>
          <ul>
            <li>
              Claims of a breach of an NDA. We take none, so a report says nothing of them either way, and we
              have no periods or court procedure to publish.
            </li>
            <li>Per-subject logs. There is one chain, and only free text can be removed from the record.</li>
            <li>Handles that are anchored to an email address. Every subject is a service id.</li>
            <li>
              Proof that the evidence is true or complete. A reporter can lie, a bureau can omit, and a good
              record on cheap work does not promise the same on dear work.
            </li>
          </ul>
        </Prose>
      </Topic>
    </>
  )
}
