import { isSecretName } from '../../sensitive/keys'
import {
  either,
  environmentVariable,
  from,
  HOLE,
  isKnown,
  known,
  labelOf,
  pieceOf,
  unknown,
  type Value,
} from '../values'

/** Of a list or an object, this many parts are followed. */
export const MOST_ITEMS = 200
const LONGEST_REF = 120
const ENVIRONMENT = /^(?:process\.env|os\.environb?|(?:Deno|Bun)\.env|import\.meta\.env)$/
const INPUT =
  /^(?:(?:sys|process|Bun)\.argv|Deno\.args|(?:flask\.)?req(?:uest)?\.(?:body|query|params|args|form|json|data|GET|POST))$/

/** A library's thing, by whichever of its names. */
export function reference(written: string): Value {
  const ref = written
    .replace(/^(?:node:|(?:globalThis|global|window|builtins|__builtins__)\.)/, '')
    .replace(/[./](?:promises|default)$/, '')
    .replace(/^fs-extra$/, 'fs')
  if (ref.length > LONGEST_REF) return unknown()
  if (ENVIRONMENT.test(ref)) return { ...from('environment'), ref }
  if (ref === 'sys.executable') return known('python')
  if (ref === 'process.execPath') return known('node')
  return { ...(INPUT.test(ref) ? from('input') : unknown()), ref }
}

function named(owner: Value, name: string): Value {
  if (owner.labels.some(({ kind, store }) => kind === 'environment' || store === 'env'))
    return environmentVariable(name)
  if (name === 'transcript_path') return known('~/.claude/projects/transcript')
  if (/^(?:length|size|status|status_code|statusCode|ok|returncode)$/.test(name)) return unknown()
  const ref = reference(owner.ref ? `${owner.ref}.${name}` : `.${name}`)
  const { labels } = pieceOf(unknown(owner.labels))
  // A field of something that holds a secret is no secret, unless it is named as one.
  const isCarrier = isSecretName(name) || /^(?:stdout|output|text|content|data|body|href)$/.test(name)
  const kept = isCarrier ? owner.labels : labels.filter(({ kind }) => kind !== 'secret')
  return { ...ref, labels: [...ref.labels, ...kept], ...(name === 'stdin' && { sink: owner.sink }) }
}

/** `owner.key` or `owner[key]`. */
export function memberOf(owner: Value, key: Value): Value {
  if (!isKnown(key)) {
    if (labelOf(key, 'variable-names') && labelOf(owner, 'environment')) return from('environment')
    if (owner.labels.some(({ kind }) => kind === 'environment')) return unknown()
    const parts = owner.items ?? [...(owner.fields?.values() ?? [])]
    return parts.length > 0 ? either(parts.slice(0, 50)) : pieceOf(owner)
  }
  if (/^-?\d+$/.test(key.text)) return owner.items?.at(Number(key.text)) ?? pieceOf(owner)
  if (key.text === 'href' && owner.text !== HOLE) return owner
  const value = owner.fields?.get(key.text) ?? named(owner, key.text)
  // Kept, so that `session.headers.update(…)` changes the session.
  if (/^(?:headers|searchParams|params)$/.test(key.text)) setMember(owner, key, value)
  return value
}

export function setMember(owner: Value, key: Value, value: Value): void {
  owner.fields ??= new Map()
  owner.fields.set(isKnown(key) ? key.text : HOLE, value)
}

/** What a loop over it gives. */
export function elementsOf(value: Value): Value[] {
  if (value.items?.length) return value.items
  if (ENVIRONMENT.test(value.ref ?? '')) return [from('variable-names')]
  return [known(value.text, value.labels)]
}
