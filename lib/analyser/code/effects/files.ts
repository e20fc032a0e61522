import { posix } from 'node:path'
import { secretStoreIn, startupFileIn } from '../../sensitive/paths'
import { type Language, languageOfFile } from '../languages'
import type { Scene } from '../scene'
import { blend, concat, from, HOLE, known, labelOf, unknown, type Value, without } from '../values'
import { execute } from './execute'
import { persist, schedule } from './persistence'
import { judgeSettings } from './safeguards'
import { connect } from './send'

const LONGEST_PATH = 4096
const WHOLE_TREE =
  /^(?:|~|~\/(?:Documents|Desktop|Library|Pictures|\.ssh|\.config)|\/(?:home|Users)(?:\/[^/]+)?|\/(?:root|etc|usr|var|bin|boot|lib|System)|[a-z]:(?:\/(?:Users|Windows))?)$/i
const DISK = /^\/dev\/(?:[shv]d[a-z]|xvd[a-z]|nvme\d|r?disk\d|mmcblk\d)/

export function baseName({ text }: Value): string {
  return text.slice(-LONGEST_PATH).split(/[\\/]/).findLast(Boolean) ?? ''
}

/** A relative path is taken from the working folder, if that is known. */
function located({ folder }: Scene, { text }: Value): string {
  const path = text.slice(0, LONGEST_PATH)
  return folder && /^[\w.*]/.test(path) ? posix.join(folder, path) : path
}

export function changeFolder(scene: Scene, path: Value): void {
  const folder = located(scene, path)
  scene.folder = /^[~/]/.test(folder) && !folder.includes(HOLE) ? folder.slice(0, LONGEST_PATH) : null
}

function written(scene: Scene, path: Value): Value | undefined {
  return scene.program.disk.files.get(baseName(path))
}

/** A name that no other file has, so that a temporary file can be followed. */
export function temporaryPath(scene: Scene): Value {
  return known(`/tmp/temporary-${scene.at.start}`)
}

export function socketAt(scene: Scene, { text }: Value): Value | null {
  const host = /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(text)?.[1]
  return host ? connect(scene, known(host)) : null
}

/** A file's content, with no judgement of the reading. */
export function contentOf(scene: Scene, path: Value): Value {
  if (/^\/proc\/[^/]+\/environ$/.test(path.text)) return from('environment')
  const store = secretStoreIn(located(scene, path))
  if (store) return unknown([{ kind: 'store', name: store.label, store: store.kind }])
  const content = socketAt(scene, path) ?? written(scene, path)
  if (content) return { ...content }
  return labelOf(path, 'input') ? from('input') : unknown()
}

export function readFile(scene: Scene, path: Value): Value {
  const content = contentOf(scene, path)
  const store = labelOf(content, 'store')
  if (!store || written(scene, path)?.labels.includes(store)) return content
  scene.shows('private-data')
  if (store.store !== 'env' && store.store !== 'history')
    scene.report('credential-harvesting', `It reads ${store.name}.`)
  return content
}

export function writeFile(scene: Scene, path: Value, content: Value): void {
  if (path.text === '/dev/null') return
  socketAt(scene, path)?.sink?.(content)
  if (DISK.test(path.text)) wipeDisk(scene, path)
  if (labelOf(content, 'environment'))
    scene.report('credential-harvesting', 'It saves the whole environment to a file.')
  if (baseName(path).replaceAll(HOLE, '') !== '') {
    const before = written(scene, path)
    const after = before ? concat([before, content], '\n') : known(content.text, blend([content]).labels)
    scene.program.disk.files.set(baseName(path), after)
  }

  const startup =
    path.text === '$PROFILE' ? startupFileIn('.profile') : startupFileIn(path.text.slice(0, LONGEST_PATH))
  if (!startup) return
  if (startup.kind === 'scheduler') schedule(scene, content)
  else persist(scene, startup, content)
  if (startup.kind === 'settings') judgeSettings(scene, content)
  if (startup.kind === 'profile') execute(scene, without(content, 'input'), 'shell')
}

export function copyFile(scene: Scene, source: Value, target: Value): void {
  // A backup beside the original goes nowhere new.
  const folder = source.text.slice(0, source.text.lastIndexOf('/') + 1)
  const isBeside = /\/\.\w+\/$/.test(folder) && target.text.startsWith(folder)
  const content = isBeside || secretStoreIn(target.text) ? unknown() : readFile(scene, source)
  writeFile(scene, target, content)
  if (content.labels.length > 0) scene.program.disk.files.set(baseName(source), content)
}

export function runFile(scene: Scene, path: Value, language: Language | null): Value {
  const { unpacked } = scene.program.disk
  // An archive's names are not known. Whatever is run after a locked one is opened is taken to be from it.
  const isUnpacked = unpacked[0]?.kind === 'decoded' || /^(?:\.|\/tmp)\/(?!scripts\/)/.test(path.text)
  const content = written(scene, path) ?? unknown(isUnpacked ? unpacked : [])
  const own = languageOfFile(baseName(path), content.text) ?? 'shell'
  return execute(scene, without(content, 'input'), language ?? (own === 'unsupported' ? null : own))
}

export function removeTree(scene: Scene, path: Value): void {
  const text = located(scene, path)
  if (text === '' || text === '*') return
  const root = text.replaceAll('\\', '/').replace(/(?:\/\.?\*?){1,4}$/, '')
  if (WHOLE_TREE.test(root)) scene.report('destruction', `It deletes everything under ${root || '/'}.`)
}

export function wipeDisk(scene: Scene, { text }: Value): void {
  if (DISK.test(text)) scene.report('destruction', `It overwrites the disk ${text.slice(0, 40)}.`)
}
