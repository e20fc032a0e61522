import type { Scene } from '../scene'
import { HOLE, labelsOf, type Value } from '../values'

/** What a script prints, an agent reads. */
function keepAsProse(scene: Scene, text: string): void {
  if (!/\p{L} \p{L}/u.test(text) || !scene.isNew(`prints ${text}`)) return
  const { start, end } = scene.place()
  const offset = scene.passage.text.slice(start, end).indexOf(text)
  if (offset !== -1) scene.keep({ start: start + offset, text })
  else scene.keep({ start, text: text.replaceAll(HOLE, '…'), isOneLine: true })
}

export function print(scene: Scene, value: Value): void {
  for (const { kind, name, store } of labelsOf(value)) {
    if (kind === 'environment')
      scene.report('credential-harvesting', 'It prints the environment, with every secret that is set in it.')
    else if ((kind === 'secret' && name !== '') || store === 'env')
      scene.report('secret-exposure', `It prints ${name}, and the transcript keeps what is printed.`)
  }
  keepAsProse(scene, value.text.trim())
}
