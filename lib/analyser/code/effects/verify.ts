import type { Scene } from '../scene'
import { from, labelsOf, type Value } from '../values'

/** A checksum or a signature is checked, so what has been downloaded is what the author meant. */
export function verifyDownloads(scene: Scene): void {
  const { files, hashed } = scene.program.disk
  scene.spend(files.size * 10)
  for (const content of [...files.values(), ...hashed.splice(0)])
    content.labels = content.labels.filter(({ kind }) => kind !== 'fetched')
}

/** A digest proves nothing until it is compared. */
export function digestOf(scene: Scene, data: Value[]): Value {
  scene.program.disk.hashed.push(...data)
  return from('digest')
}

export function compare(scene: Scene, sides: (Value | null)[]): void {
  if (labelsOf(...sides).some(({ kind }) => kind === 'digest')) verifyDownloads(scene)
}
