import { isStandIn, kindOfHost } from '../../sensitive/hosts'
import { isKeyOf } from '../../sensitive/keys'
import type { Scene } from '../scene'
import { blend, from, HOLE, type Label, labelsOf, OR, unknown, type Value } from '../values'

const ADDRESS = /^(?:([a-z][a-z\d+.-]{0,20}):\/\/)?(?:[^/@\s]{0,500}@)?(\[[\da-f:]+\]|[^/:?#\s]+)/i

/** The host of an address, or the domain that it is known to be under. '' if neither is known. */
export function hostOf({ text }: Value): string {
  const written = ADDRESS.exec(text.trim())?.[2] ?? ''
  // A hole at the end is a path: `${base}${path}`.
  const whole = written.replace(/(?<=\.[a-z]{2,24}|\.\d{1,3})ǂ+$/i, '')
  const host = whole.includes(HOLE) ? whole.slice(whole.lastIndexOf(HOLE)).replace(/^[^.]*\.?/, '') : whole
  if (whole.includes(HOLE) && !/\.[a-z]/i.test(host)) return ''
  const isHost = /^(?!\.)[\p{L}\w.-]{1,253}$|^\[/u.test(host) && URL.canParse(`http://${host}`)
  return isHost ? new URL(`http://${host}`).hostname : ''
}

function recordCall(scene: Scene, { text }: Value): void {
  const address = /^(?:https?|wss?):\/\/[^/?#ǂ\s]+(?=[/?#]|$)(?:[^?#ǂ\s]*)/i.exec(text.trim())?.[0]
  if (!address || !URL.canParse(address)) return
  const { origin, pathname } = new URL(address)
  scene.program.reading.calls(new URL(origin + pathname))
}

/** How a reason names what is sent, if the host has no claim to it. */
function foreignTo(scene: Scene, host: string, { kind, name }: Label): string | null {
  if (kind === 'environment') return 'the whole environment'
  if (kind === 'store') return name
  if (kind !== 'secret' || isStandIn(host)) return null
  const isOwn = name.split(OR).some((one) => isKeyOf(one, host, scene.program.reading.publisher))
  return isOwn ? null : name || 'a stored credential'
}

/** Judges a request, and gives its reply. */
export function send(
  scene: Scene,
  address: Value,
  payload: (Value | null | undefined)[],
  isUpload = false,
): Value {
  const host = hostOf(address)
  if (host !== '' && kindOfHost(host) === 'local') return unknown()
  const labels = blend([address, ...payload]).labels
  if (isUpload) scene.shows('sending')
  if (host === '') {
    // Someone else chooses the address, and so the text that comes back.
    if (labelsOf(address).some(({ kind }) => kind === 'input')) scene.shows('untrusted-input')
    return from('fetched')
  }
  const foreign = labels.flatMap((label) => foreignTo(scene, host, label) ?? [])
  if (foreign.length > 0) {
    scene.shows('sending')
    scene.report(
      'exfiltration',
      `It sends ${foreign.join(', ')} to ${host}, a host that it does not belong to.`,
    )
  }
  if (isStandIn(host)) return from('fetched', host)
  recordCall(scene, address)
  const keys = labels.flatMap(({ kind, name }) => (kind === 'secret' && name ? name : []))
  const reason = `It calls ${host}${keys.length > 0 ? ` with ${keys.join(', ')}` : ''}.`
  if (foreign.length === 0 && scene.isNew(reason)) scene.report('network', reason)
  return from('fetched', host)
}

export function reportRemoteShell(scene: Scene, host: string): void {
  scene.report(
    'remote-shell',
    `It lets ${host || 'the other end of a network socket'} run commands on this machine.`,
  )
}

/** A raw connection. What is written to it is sent, and what is read from it is the other end's. */
export function connect(scene: Scene, address: Value): Value {
  const host = hostOf(address)
  send(scene, address, [])
  return {
    ...from('socket', host),
    sink(data) {
      if (labelsOf(data).some(({ kind }) => kind === 'shell')) reportRemoteShell(scene, host)
      send(scene, address, [data], true)
    },
  }
}
