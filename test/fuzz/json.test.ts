import fc from 'fast-check'
import { visit } from 'jsonc-parser'
import { expect } from 'vitest'
import { isObject, parseJson } from '@/lib/core/json'
import { VerificationError } from '@/lib/protocols/reputation/envelope'
import { parseStrictly } from '@/lib/protocols/reputation/strict-json'
import { Splitter } from '@/lib/snapshots/check/splitter'
import { fuzz } from './fuzz'
import { mutatedBody } from './mutate-json'
import { chunkLengths, chunksOf } from './mutate-text'

const DOCUMENT = {
  run: { asOf: '2026-03-01', 'a"b': '\\', '{': '":' },
  services: [{ id: 'a', tags: [[], ['],']] }, 1.5, null],
  wallets: [],
}
const texts = mutatedBody([DOCUMENT], ['run', 'id', '\\u0069d', '"', '\\"'])

/** By another parser: the depths at which a name is repeated, and whether it nests past `deepest`. */
function faultsOf(text, deepest) {
  const [scopes, faults] = [[], { repeats: [], isTooDeep: false }]
  const enter = () => {
    if (scopes.push(new Set()) > deepest) throw new RangeError()
  }
  const leave = () => void scopes.pop()
  const onObjectProperty = (name) => {
    if (scopes.at(-1).has(name)) faults.repeats.push(scopes.length)
    scopes.at(-1).add(name)
  }
  try {
    visit(text, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty,
    })
  } catch {
    faults.isTooDeep = true
  }
  return faults
}

function refusalOr(read) {
  try {
    return read()
  } catch (error) {
    if (error instanceof VerificationError) return undefined
    throw error
  }
}

fuzz(
  'strict JSON is JSON with no name repeated and no deep nesting',
  { cases: texts, reaches: [true, false] },
  (text) => {
    const { repeats, isTooDeep } = faultsOf(text, 64)
    const due = isTooDeep || repeats.length > 0 ? undefined : parseJson(text)
    expect(JSON.stringify(refusalOr(() => parseStrictly(text)))).toBe(JSON.stringify(due))
    return due !== undefined
  },
)

function rejoined(chunks) {
  const [splitter, members] = [new Splitter(), new Map()]
  for (const chunk of chunks)
    for (const { kind, member, text } of splitter.add(chunk)) {
      const value = kind === 'list' ? [] : parseJson(text)
      if (value === undefined) return undefined
      if (kind === 'row') members.get(member).push(value)
      else members.set(member, value)
    }
  splitter.end()
  return Object.fromEntries(members)
}

fuzz(
  "a snapshot's pieces are what JSON.parse finds, however it is cut",
  { cases: fc.tuple(texts, chunkLengths), reaches: [true, false] },
  ([text, lengths]) => {
    const found = refusalOr(() => rejoined(chunksOf(text, lengths)))
    const whole = parseJson(text)
    const { repeats, isTooDeep } = faultsOf(text, 500)
    if (isTooDeep) return null
    const isSound = isObject(whole) && Object.keys(whole).length > 0 && !repeats.includes(1)
    expect(JSON.stringify(found)).toBe(isSound ? JSON.stringify(whole) : undefined)
    return isSound
  },
)
