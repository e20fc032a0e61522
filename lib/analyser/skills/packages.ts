import { reportWhole } from '../attempt'
import type { Passage, Reading } from '../reading'
import { readCommandAt, shellWord } from './program'
import { readValueAsCode } from './settings'
import type { Value } from './values'

export const LOCK_FILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'yarn.lock',
  'pnpm-lock.yaml',
  'bun.lock',
]

/** What `npm install` runs. */
const INSTALL_SCRIPT = /^(?:(?:pre|post)?(?:install|prepare)|prepublish|dependencies)$/

/** Any version, a tag, a range with no end, or an address with no commit. */
const FLOATING = /^(?:[*x]?|[a-z]+|>=?[\d. ]+|(?:git|https?)[\w+]*:(?!.*[a-f\d]{40}).*)$/

/** A dependency is judged as the command that would install it. A lock file pins its range. */
export function readPackage(reading: Reading, values: Value[], { isLocked }: { isLocked: boolean }): void {
  for (const value of values) {
    const { keys, passage } = value
    const [section, name] = keys.map(String)
    if (keys.length !== 2 || name === undefined) continue
    if (section === 'scripts') {
      const reason = `The ${name} script runs when the package is installed.`
      if (INSTALL_SCRIPT.test(name)) reportWhole(reading, passage, { rule: 'automatic-execution', reason })
      readValueAsCode(reading, value, 'shell')
    }
    if (
      /^(?:d|devD|optionalD)ependencies$/.test(section ?? '') &&
      !/^(?:file|link|workspace):/.test(passage.text)
    ) {
      if (!isLocked && FLOATING.test(passage.text)) {
        const reason = `It depends on ${name} at whatever version is current, and has no lock file.`
        reportWhole(reading, passage, { rule: 'dependency', reason })
      }
      const version = isLocked ? passage.text.replace(/^[\^~]|^>=/, '') : passage.text
      const isAddress = /^(?:git|https?)\b.*:/.test(version)
      readCommandAt(reading, passage, `npm install ${shellWord(isAddress ? version : `${name}@${version}`)}`)
    }
  }
}

export function readRequirements(reading: Reading, passage: Passage): void {
  for (const [index, line] of passage.text.split('\n').entries()) {
    const requirement = line.replace(/(?:^|\s)#.*|;.*|\\$/, '').trim()
    if (requirement === '' || requirement.startsWith('--hash')) continue
    const words = requirement.startsWith('-') ? requirement.split(/\s+/) : [requirement.replaceAll(' ', '')]
    readCommandAt(
      reading,
      { ...passage, line: passage.line + index },
      `pip install ${words.map(shellWord).join(' ')}`,
    )
  }
}
