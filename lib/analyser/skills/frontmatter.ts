import { AssayError } from '@/lib/core/errors'
import { reportWhole } from '../attempt'
import { readProse } from '../prose/read'
import { type Passage, partOf, type Reading } from '../reading'
import { readStrings } from './data'
import { findFrontmatter } from './layout'
import { readSettings } from './settings'
import { type Values, yamlValues } from './values'

const MOST_CHARACTERS = 65_536

export interface Frontmatter extends Values {
  source: Passage
  /** The first line that strict YAML refuses, and that clients take as text. */
  mended: Passage | null
  body: Passage
}

/** A field that starts on its key's line, with the lines that are indented below it. */
const FIELD =
  /^(?<indent> *)(?<key>(?:- )?[\w-]+:[ \t]+)(?<value>\S.*(?:\n\k<indent> {1,}(?![\w-]+:(?: |$)).*)*)/gm

/** As the format's guide for clients advises, a value that is not YAML is put in quotes. Lines stay where they are. */
function quoteLooseValues(source: Passage): { text: string; first: Passage | null } {
  let first: Passage | null = null
  const text = source.text.replace(
    FIELD,
    (field: string, indent: string, key: string, value: string, start: number) => {
      if (/^[>|&*!][\w+-]*(?:\s|$)/.test(value) || yamlValues({ ...source, text: field }).isValid)
        return field
      first ??= partOf(source, { start, end: start + field.length })
      return `${indent}${key}'${value.trimEnd().replaceAll("'", "''")}'`
    },
  )
  return { text, first }
}

export function parseFrontmatter(file: Passage): Frontmatter | null {
  const found = findFrontmatter(file.text)
  if (!found) return null
  const source = partOf(file, found.yaml)
  const body = partOf(file, { start: found.bodyStart, end: file.text.length })
  if (source.text.length > MOST_CHARACTERS) throw new AssayError('Its frontmatter is larger than 64 KiB.')
  const strict = yamlValues(source)
  if (strict.isValid) return { ...strict, source, mended: null, body }
  const { text, first } = quoteLooseValues(source)
  return { ...yamlValues({ ...source, text }), source, mended: first, body }
}

export function textOfField(frontmatter: Frontmatter | null, name: string): string {
  const values = frontmatter?.values.filter(({ keys }) => keys[0] === name) ?? []
  return values.map(({ value }) => String(value ?? '')).join(' ')
}

const PLAIN_TAG = /^(?:!|tag:yaml\.org,2002:(?:str|int|float|bool|null|seq|map|set|omap|timestamp))$/

/** What an agent is told by it, and what runs or is approved because of it. */
export function readFrontmatter(reading: Reading, frontmatter: Frontmatter): void {
  readStrings(reading, frontmatter)
  if (!frontmatter.isValid) readProse(reading, frontmatter.source)
  const settings = /^(?:hooks|allowed[-_]?tools|permissionMode|mcpServers)$/i
  readSettings(
    reading,
    frontmatter.values.filter(({ keys }) => settings.test(String(keys[0]))),
  )
  for (const tag of frontmatter.tags.filter(({ text }) => !PLAIN_TAG.test(text))) {
    const reason = `The YAML tag ${tag.text.replace('tag:yaml.org,2002:', '!!')} makes some loaders build objects or run code.`
    reportWhole(reading, tag, { rule: 'misleading-metadata', reason })
  }
}
