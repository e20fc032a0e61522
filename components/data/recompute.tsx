import type { ReactNode } from 'react'
import type { Download } from '@/lib/api/runs/downloads'
import { runFilePath } from '@/lib/core/paths'
import type { BureauKey } from '@/lib/signing/bureau-keys'
import { Copyable } from '../ui/copyable'
import { REMARK } from '../ui/layout'

interface Props {
  runId: number
  files: Download[]
  /** The one that signed the run, if any did. */
  signingKey: BureauKey | null
  /** Our origin. */
  site: string
}

export function Recompute({ runId, files, signingKey, site }: Props): ReactNode {
  if (!signingKey)
    return <p className={REMARK}>This run was published before runs were signed, so it cannot be verified.</p>
  if (signingKey.status === 'revoked') {
    return (
      <p className={REMARK}>
        The key that signed this run, {signingKey.kid}, has since been revoked, so the run no longer verifies.
      </p>
    )
  }
  const folder = `assay-run-${runId}`
  const names = files.filter(({ mediaType }) => mediaType !== 'text/csv').map(({ name }) => name)
  return (
    <div className="space-y-3">
      <p className={REMARK}>
        <code>assay verify</code> checks the signature and every hash, works out each rating again from the
        evidence, and names any figure that differs. With the files and the key, it needs no database or
        network.
      </p>
      <Copyable label="Download">
        {`curl -f --compressed --create-dirs -o '${folder}/#1' '${site}${runFilePath(runId, `{${names.join(',')}}`)}'`}
      </Copyable>
      <Copyable label="Verify">{`assay verify ${folder}/data.json --key ${signingKey.key}`}</Copyable>
      <p className={REMARK}>
        Or in one step, with the keys that{' '}
        <a href="/api/bureau-key" className="link">
          this bureau publishes
        </a>
        :
      </p>
      <Copyable label="Online">{`assay verify ${site}${runFilePath(runId, 'data.json')} --bureau ${site}`}</Copyable>
      <p className={REMARK}>
        In a checkout of Assay, <code>assay</code> is{' '}
        <code className="whitespace-nowrap">npm run -s assay --</code>.
      </p>
    </div>
  )
}
