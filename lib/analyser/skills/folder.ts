import { breathe } from '@/lib/core/breathe'
import { AUDIT_RULES } from '@/lib/policy/audit-rules'
import { attempt } from '../attempt'
import { languageOfFence } from '../code/read'
import type { Account } from '../collector'
import { isLitter } from '../intake/entries'
import { CONTENT_LIMITS, inMib } from '../intake/limits'
import type { Passage, Reading } from '../reading'
import { decodeText } from '../text'
import { causeOfBinary, isCacheOfSource, isMedia, MEDIA_NAME } from './binary'
import { readTextFile } from './file'
import { nameOf } from './layout'
import { findRunFiles, findUnreferenced, type Pointer, pointerOf } from './mentions'

/** Office keeps a printer's settings in a binary part, which nothing opens. */
const PRINTER_SETTINGS = /\.(?:xls|ppt|doc)x!\/\w+\/printerSettings\/printerSettings\d+\.bin$/

/** Nothing leads an agent to this file, so its faults are notes and it does nothing. */
function asUnreferenced(reading: Reading): Reading {
  return {
    ...reading,
    report: (passage, span, sighting) => {
      if (AUDIT_RULES[sighting.rule].group !== 'fault') return
      const reason = `${sighting.reason} Nothing refers to this data file, so this is only a note.`
      reading.report(passage, span, { ...sighting, severity: 'note', reason })
    },
    calls: () => {},
    shows: () => {},
  }
}

/** A file's text. If it has none, and is not an image or the like, it is left unread. */
function textOf(
  reading: Reading,
  file: string,
  files: Map<string, Uint8Array>,
  bytes: Uint8Array,
): string | null {
  const { textBytes } = CONTENT_LIMITS
  const isPdf = Buffer.from(bytes.subarray(0, 5)).toString() === '%PDF-'
  const text = isPdf ? undefined : decodeText(bytes.subarray(0, textBytes))?.text
  if (text === undefined) {
    const isInert = isMedia(bytes) || PRINTER_SETTINGS.test(file) || isCacheOfSource(file, bytes, files)
    if (!isInert) reading.leaveUnread(file, causeOfBinary(bytes))
    return null
  }
  if (bytes.length > textBytes) {
    reading.leaveUnread(file, `It is a text of more than ${inMib(textBytes)}.`)
    return null
  }
  const isDisguised = isMedia(bytes)
    ? languageOfFence('', text) !== null
    : MEDIA_NAME.test(file) && text !== ''
  if (isDisguised) reading.leaveUnread(file, 'It is text that passes for an image, a font or a recording.')
  return text
}

/** Reads one skill's files, or those outside any. It tells which files they point at, as `around` does for others. */
export async function readFolder(
  account: Account,
  folder: string,
  files: Map<string, Uint8Array>,
  around: Pointer[],
): Promise<Pointer> {
  const passages = new Map<string, Passage>()
  for (const [file, bytes] of files) {
    const text = textOf(account, file, files, bytes)
    if (text !== null) passages.set(file, { file, line: 1, text })
    await breathe()
  }
  const unreferenced = findUnreferenced(folder, [...passages.values()], around)
  const texts = [...passages.values()].filter(({ file }) => !unreferenced.has(file)).map(({ text }) => text)
  const run = findRunFiles(texts)
  const runByName = new Map([...run].map(([path, language]) => [nameOf(path), language]))
  for (const path of run.keys()) {
    if (isLitter(path) && !path.includes('.git/hooks/'))
      account.leaveUnread(path, 'It is run, from a place that audits skip.')
  }

  const opened = new Set<Passage>()
  const open = (file: string): Passage | undefined => {
    const passage = passages.get(file)
    if (passage && opened.size < opened.add(passage).size) account.open(passage)
    return passage
  }
  const live: Reading = { ...account, sibling: open }

  for (const file of files.keys()) {
    const passage = passages.get(file)
    const runAs = runByName.get(nameOf(file)) ?? null
    if (!passage) {
      if (runByName.has(nameOf(file))) account.leaveUnread(file, 'It is run as a program, and is not text.')
      continue
    }
    const reading = unreferenced.has(file) ? asUnreferenced(account) : live
    attempt(account, file, () => {
      open(file)
      readTextFile(reading, passage, { has: (path) => files.has(path), runAs })
    })
    await breathe()
  }
  return pointerOf(texts)
}
