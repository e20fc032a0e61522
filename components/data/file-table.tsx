import type { ReactNode } from 'react'
import type { Download } from '@/lib/api/runs/downloads'
import { runFilePath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatBytes } from '../ui/format'

export function FileTable({ runId, files }: { runId: number; files: Download[] }): ReactNode {
  return (
    <table className="ledger table-fixed">
      <caption className="sr-only">The files of run {runId}, with their SHA-256 hashes</caption>
      <thead>
        <tr>
          <th scope="col">File and SHA-256</th>
          <th scope="col" className="w-20 text-right">
            Size
          </th>
        </tr>
      </thead>
      <tbody>
        {files.map(({ name, description, bytes, sha256 }) => (
          <tr key={name}>
            <th scope="row">
              <a href={runFilePath(runId, name)} download className="link font-medium">
                {name}
              </a>
              <span className="block text-xs leading-relaxed text-muted">{description}</span>
              {sha256 && (
                <code className="block font-mono text-[0.6875rem] leading-relaxed break-all text-muted select-all">
                  {sha256}
                </code>
              )}
            </th>
            {bytes === null ? (
              <td className="text-right text-xs leading-5 text-muted">made on request</td>
            ) : (
              <td className="text-right" title={plural(bytes, 'byte')}>
                {formatBytes(bytes)}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
