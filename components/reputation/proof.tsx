import type { ComponentProps, ReactNode } from 'react'
import { formatCount } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { Code } from '../ui/layout'
import { Block, Remark } from './block'
import { VerifyButton } from './verify-button'

interface Props extends ComponentProps<typeof VerifyButton> {
  /** Where the API serves the report, and the excerpt that it can be recomputed from. */
  paths: { report: string; excerpt?: string }
}

/** The ways to check a report: in this browser, or without trusting this site. */
export function ProofBlock({ envelope, asked, paths }: Props): ReactNode {
  const report = 'report' in envelope ? envelope.report : envelope.organization_report
  const { bureau, issued_at, formula_version, policy_version, ledger } = report
  return (
    <Block id="reputation-proof" title="Check this report">
      <Remark>
        Signed for this page at {formatTime(issued_at)}, from the ledger up to entry {formatCount(ledger.seq)}
        , under {formula_version} and {policy_version}.{' '}
        <a href={paths.report} className="link">
          The signed JSON
        </a>
        {paths.excerpt && (
          <>
            {' '}
            can be recomputed from{' '}
            <a href={paths.excerpt} className="link">
              the public excerpt
            </a>
          </>
        )}
        .
      </Remark>
      <div className="my-3">
        <Code>{`assay verify '${bureau}${paths.report.replaceAll("'", '%27')}'`}</Code>
      </div>
      <VerifyButton key={envelope.bureau_sig} envelope={envelope} asked={asked} />
    </Block>
  )
}
