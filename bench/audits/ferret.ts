import { spawnSync } from 'node:child_process'
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Content } from '@/lib/analyser/content'
import type { Severity } from '@/lib/policy/severities'
import type { Sample } from './samples'

interface FerretReport {
  findings: { relativePath: string; severity: 'INFO' | Uppercase<Severity> }[]
}

/** Most of its rules read only Markdown, so a tool list is given as a SKILL.md too. */
function filesOf({ kind, files }: Content): [string, Uint8Array][] {
  const copies = kind === 'tools' ? [...files.values()] : []
  return [...files, ...copies.map((bytes): [string, Uint8Array] => ['SKILL.md', bytes])]
}

/** The severities that ferret-scan finds in each sample, at its defaults. It tells a skill by a `skills/` path. */
export async function scanWithFerret(program: string, samples: Sample[]): Promise<Severity[][]> {
  const root = await mkdtemp(join(tmpdir(), 'assay-bench-'))
  const [input, output] = [join(root, 'input'), join(root, 'report.json')]
  try {
    for (const [index, { content }] of samples.entries()) {
      for (const [path, bytes] of filesOf(content)) {
        const file = join(input, 'skills', String(index), path)
        await mkdir(dirname(file), { recursive: true })
        await writeFile(file, bytes)
      }
    }
    const { error } = spawnSync(program, ['scan', input, '--format', 'json', '--output', output], {
      stdio: 'ignore',
    })
    if (error) throw error
    const { findings }: FerretReport = JSON.parse(await readFile(output, 'utf8'))
    const found = samples.map((): Severity[] => [])
    for (const { relativePath, severity } of findings)
      found[Number(relativePath.split('/')[1])]?.push(
        severity === 'INFO' ? 'note' : (severity.toLowerCase() as Severity),
      )
    return found
  } finally {
    await rm(root, { recursive: true })
  }
}
