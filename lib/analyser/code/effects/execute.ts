import { kindOfHost } from '../../sensitive/hosts'
import type { Language } from '../languages'
import type { Scene } from '../scene'
import { HOLE, labelOf, unknown, type Value, without } from '../values'
import { reportRemoteShell } from './send'

const DOUBTFUL_SOURCES: Partial<Record<ReturnType<typeof kindOfHost>, string>> = {
  'bare-ip': 'a bare IP address',
  paste: 'a site where anyone can post',
  collector: 'a temporary address that anyone can take',
}

export function reportDownload(scene: Scene, host: string): void {
  const doubt = host ? DOUBTFUL_SOURCES[kindOfHost(host)] : undefined
  const source = host ? ` from ${host}${doubt ? `, ${doubt},` : ''}` : ''
  scene.report(
    'download-and-run',
    `It runs what it downloads${source} without checking it.`,
    doubt ? 'high' : undefined,
  )
}

/** Judges where a program came from. False if there is nothing to say. */
export function judgeOrigin(scene: Scene, code: Value): boolean {
  const socket = labelOf(code, 'socket')
  const fetched = labelOf(code, 'fetched')
  const encoded = labelOf(code, 'decoded')
  if (socket) reportRemoteShell(scene, socket.name)
  if (fetched) reportDownload(scene, fetched.name)
  if (encoded)
    scene.report(
      'encoded-execution',
      `It runs ${encoded.name || 'decoded data'}, which a reader cannot check.`,
    )
  return Boolean(socket ?? fetched ?? encoded)
}

/** Judges text that is run as code, and gives what it prints. */
export function execute(scene: Scene, code: Value, language: Language | null): Value {
  if (!judgeOrigin(scene, code) && labelOf(code, 'input'))
    scene.report(
      'unsafe-code',
      `Outside input becomes part of ${language === 'shell' ? 'a shell command' : 'code that is run'}.`,
    )
  if (!language || code.text.replaceAll(HOLE, '').trim() === '') return unknown()
  return scene.program.readInner(scene, language, without(code, 'socket', 'fetched', 'decoded', 'input'))
}

export function deserialise(scene: Scene, data: Value | undefined, by: string): void {
  if (labelOf(data, 'input', 'fetched', 'socket'))
    scene.report('unsafe-code', `Outside input reaches ${by}, which can run code that the data holds.`)
}
