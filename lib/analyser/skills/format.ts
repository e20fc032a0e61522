// Where a SKILL.md departs from the Agent Skills specification. None of this bears on a verdict.
import { groupBy } from '@/lib/core/collections'
import { formatCount } from '@/lib/core/text'
import { reportWhole } from '../attempt'
import { type Passage, partOf, type Reading } from '../reading'
import type { Text } from '../text'
import type { Frontmatter } from './frontmatter'
import { folderOf, nameOf, SKILL_FILE } from './layout'
import type { Value } from './values'

const MOST_LINES = 500
/** The fields of text, and the most characters that each may have. */
const TEXT_FIELDS = new Map([
  ['name', 64],
  ['description', 1024],
  ['compatibility', 500],
  ['license', Number.POSITIVE_INFINITY],
  ['allowed-tools', Number.POSITIVE_INFINITY],
])

function faultsOfName(written: string, folder: string): (string | false)[] {
  const name = written.normalize('NFKC')
  const isWellFormed = /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(name) && name === name.toLowerCase()
  return [
    !isWellFormed && 'A name has only lower-case letters and digits, with single hyphens between them.',
    // The root folder's name is no part of the content.
    folder !== '' && name !== folder.normalize('NFKC') && `The name is not that of its folder, ${folder}.`,
  ]
}

/** One that no `)` closes, unlike that of `Bash(git add, git commit)`. */
function hasBareComma(text: string): boolean {
  return [...text.matchAll(/,[^()]*\)?/g)].some(([rest]) => !rest.endsWith(')'))
}

function faultsOfField(field: string, values: Value[], folder: string): (string | false)[] {
  if (field === 'metadata') {
    const isFlat = values.every(
      ({ keys, value }) => keys.length === 2 && typeof keys[1] === 'string' && typeof value === 'string',
    )
    return [!isFlat && 'The metadata is not a map of strings to strings.']
  }
  const most = TEXT_FIELDS.get(field)
  if (most === undefined)
    return [`The field ${field} is not in the specification, so some clients ignore or refuse it.`]
  if (values.some(({ keys }) => keys.length > 1))
    return [`The field ${field} is a list or a map, not a string.`]
  const text = values.at(-1)?.value ?? ''
  if (typeof text !== 'string') return [`The field ${field} is not a string.`]
  const { length } = [...text.trim()]
  if (length === 0) return [`The field ${field} is empty.`]
  return [
    values.length > 1 && `The field ${field} is given more than once.`,
    length > most &&
      `The ${field} has ${formatCount(length)} characters, and the limit is ${formatCount(most)}.`,
    field === 'allowed-tools' &&
      hasBareComma(text) &&
      'The allowed tools are separated by commas, not spaces.',
    ...(field === 'name' ? faultsOfName(text, folder) : []),
  ]
}

function noteFields(reading: Reading, file: Passage, { values, source }: Frontmatter): void {
  const fields = groupBy(
    values.filter(({ keys }) => typeof keys[0] === 'string'),
    ({ keys }) => String(keys[0]),
  )
  for (const field of ['name', 'description']) {
    if (!fields.has(field))
      reportWhole(reading, file, { rule: 'field', reason: `The field ${field} is missing.` })
  }
  for (const [field, items] of fields) {
    const start = Math.max(`\n${source.text}`.indexOf(`\n${field}:`), 0)
    const at = partOf(source, { start, end: start + field.length })
    for (const reason of faultsOfField(field, items, nameOf(folderOf(file.file)))) {
      if (reason) reportWhole(reading, at, { rule: 'field', reason })
    }
  }
}

export function noteFormat(
  reading: Reading,
  file: Passage,
  saved: Text,
  frontmatter: Frontmatter | null,
): void {
  const lines = file.text.trimEnd().split('\n').length
  const layout = [
    nameOf(file.file) !== SKILL_FILE && `Some clients look only for a file named ${SKILL_FILE}.`,
    saved.encoding !== 'utf-8' && `It is saved as ${saved.encoding.toUpperCase()}, and clients expect UTF-8.`,
    saved.encoding === 'utf-8' &&
      saved.hasMark &&
      'It starts with a byte order mark, which hides the frontmatter from some clients.',
    lines > MOST_LINES && `It has ${formatCount(lines)} lines, and the format advises under ${MOST_LINES}.`,
  ].filter(Boolean)
  if (layout.length > 0) reportWhole(reading, file, { rule: 'layout', reason: layout.join(' ') })

  const note = (at: Passage, reason: string, fix?: string): void =>
    reportWhole(reading, at, { rule: 'frontmatter', reason, fix })
  if (!frontmatter) {
    note(file, 'It has no frontmatter, so clients will not load it.')
    return
  }
  if (!file.text.startsWith('---'))
    note(file, 'Blank space before the frontmatter hides it from some clients.')
  if (!frontmatter.isValid)
    note(frontmatter.source, 'The frontmatter is not valid YAML, so it was read as plain text.')
  else if (frontmatter.mended) {
    note(
      frontmatter.mended,
      'This value is not strict YAML, so some clients skip the skill.',
      'Put the value in quotes.',
    )
  }
  if (frontmatter.isValid) noteFields(reading, file, frontmatter)
}
