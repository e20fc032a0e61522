import { setFlagsFromString } from 'node:v8'
import { analyse } from '@/lib/analyser/analyse'
import { readPath } from '@/lib/analyser/intake/path'
import { printablePath } from '@/lib/analyser/quote'
import { AssayError, asRefusal, UsageError } from '@/lib/core/errors'
import { plural } from '@/lib/core/text'
import type { Analysis } from '@/lib/policy/findings'
import { isAtLeast, type Severity } from '@/lib/policy/severities'
import { locatorFor } from '../audit/places'
import { asReadable } from '../audit/readable'
import { asSarif } from '../audit/sarif'

interface Options {
  json?: boolean
  sarif?: boolean
  failOn?: Severity
}

const WIDTH = { least: 60, most: 100 }

function refuse(path: string, error: unknown): never {
  const { code, message } = asRefusal(error)
  if (code !== 'no_such_path') throw new AssayError(`Cannot audit ${printablePath(path)}. ${message}`)
  throw new UsageError(
    /^https?:\/\//.test(path) ? 'It takes a path, not an address. Clone or download it first.' : message,
  )
}

function enforce(least: Severity, { findings, unread }: Analysis): void {
  const { length } = findings.filter(({ severity }) => isAtLeast(severity, least))
  if (length > 0)
    throw new AssayError(`Failed on ${plural(length, 'finding')} of severity ${least} or worse.`)
  if (unread.length > 0) throw new AssayError(`Failed on ${plural(unread.length, 'unread file')}.`)
}

export async function auditPath(path: string, { json, sarif, failOn }: Options): Promise<void> {
  // The rules' patterns all run hot, so compiling each to bytecode first is wasted.
  setFlagsFromString('--no-regexp-tier-up')
  const content = await readPath(path).catch((error: unknown) => refuse(path, error))
  const analysis = await analyse(content)
  if (json) console.log(JSON.stringify(analysis, null, 2))
  else if (sarif) console.log(JSON.stringify(asSarif(analysis, await locatorFor(path, content)), null, 2))
  else {
    const { stdout } = process
    const width = Math.max(WIDTH.least, Math.min(stdout.columns || WIDTH.most, WIDTH.most))
    const hasColour = stdout.isTTY === true && stdout.hasColors()
    console.log(asReadable(analysis, await locatorFor(path, content), { width, hasColour }))
  }
  if (failOn) enforce(failOn, analysis)
}
