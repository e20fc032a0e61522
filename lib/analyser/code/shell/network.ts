import { baseName, copyFile, readFile, writeFile } from '../effects/files'
import { skipTls } from '../effects/safeguards'
import { connect, hostOf, reportRemoteShell, send } from '../effects/send'
import { blend, known, labelOf, labelsOf, unknown, type Value } from '../values'
import { type Command, type Commands, optionsOf, silence } from './command'

const CURL_DATA = 'd data data-binary data-ascii data-urlencode json F form'
const CURL_PLAIN =
  'H header u user b cookie A user-agent e referer oauth2-bearer data-raw form-string url-query'
const CURL_OTHER =
  'X request w write-out m max-time connect-timeout retry retry-delay retry-max-time c cookie-jar D dump-header x proxy E cert key cacert proto K config r range C resolve output-dir max-redirs aws-sigv4 limit-rate unix-socket'

function fileOrInput({ scene, input }: Command, path: Value): Value {
  return /^(?:-|\/dev\/stdin)$/.test(path.text) ? (input ?? unknown()) : readFile(scene, path)
}

/** `@path` and `name=@path` stand for a file's content. */
function withFile(command: Command, data: Value): Value {
  const path = /^(?:[\w[\].-]*=?@|[\w-]+=<)([^;]+)/.exec(data.text)?.[1]
  return path ? fileOrInput(command, known(path)) : data
}

function addressesIn(operands: Value[]): Value[] {
  const whole = operands.filter(({ text }) => text.includes('://'))
  return whole.length > 0 ? whole.slice(0, 10) : operands.slice(0, 1)
}

function save({ scene }: Command, reply: Value, path: Value | undefined): Value {
  if (!path || /^(?:-|\/dev\/stdout)$/.test(path.text)) return reply
  writeFile(scene, path, reply)
  return silence()
}

function remoteName(address: Value | undefined): Value {
  return known(baseName(known(address?.text.split('?', 1)[0] ?? '')))
}

function curl(command: Command): Value {
  const options = optionsOf(
    command.args,
    `${CURL_DATA} ${CURL_PLAIN} ${CURL_OTHER} T upload-file o output url`,
  )
  const body = [
    ...options.all(CURL_DATA).map((data) => withFile(command, data)),
    ...options.all('T upload-file').map((path) => fileOrInput(command, path)),
  ]
  const addresses = addressesIn([...options.all('url'), ...options.operands])
  const replies = addresses.map((address) => {
    if (options.has('k insecure')) skipTls(command.scene, address)
    return send(command.scene, address, [...body, ...options.all(CURL_PLAIN)], body.length > 0)
  })
  return save(
    command,
    blend(replies),
    options.has('O remote-name') ? remoteName(addresses[0]) : options.all('o output')[0],
  )
}

function wget(command: Command): Value {
  const plain = 'header user password U user-agent post-data body-data'
  const options = optionsOf(command.args, `${plain} post-file body-file O output-document o P T t method`)
  const [address = unknown()] = addressesIn(options.operands)
  if (options.has('no-check-certificate')) skipTls(command.scene, address)
  const files = options.all('post-file body-file').map((path) => fileOrInput(command, path))
  const reply = send(
    command.scene,
    address,
    [...files, ...options.all(plain)],
    options.has('post-data post-file'),
  )
  return save(command, reply, options.all('O output-document')[0] ?? remoteName(address))
}

function httpie(command: Command): Value {
  const [address, ...items] = optionsOf(command.args, 'a auth o').operands.filter(
    ({ text }) => !/^[A-Z]+$/.test(text),
  )
  if (!address) return silence()
  return send(command.scene, address, [command.input, ...items.map((item) => withFile(command, item))])
}

function talk({ scene, input }: Command, address: Value): Value {
  const socket = connect(scene, address)
  if (input) socket.sink?.(input)
  return unknown(socket.labels)
}

function netcat(command: Command): Value {
  const options = optionsOf(command.args, 'e c exec sh-exec p w s i q x X')
  const address = (!options.has('l listen') && options.operands[0]) || unknown()
  if (options.all('e c exec sh-exec').some(({ text }) => /\b(?:\w{0,2}sh|cmd|powershell)\b/.test(text)))
    reportRemoteShell(command.scene, hostOf(address))
  return options.has('z') ? unknown() : talk(command, address)
}

function socat(command: Command): Value {
  const ends = command.args.map(({ text }) => text)
  const remote = ends.find((end) => /^(?:tcp|udp|openssl|ssl)[\w-]*:/i.test(end))
  if (!remote) return unknown()
  const address = /^[\w-]*-l(?:isten)?:/i.test(remote) ? unknown() : known(remote.replace(/^[^:]*:/, ''))
  if (ends.some((end) => /^(?:exec|system):.*\b\w{0,2}sh\b/i.test(end)))
    reportRemoteShell(command.scene, hostOf(address))
  return talk(command, address)
}

function copyRemote({ scene, args }: Command): Value {
  const { operands } = optionsOf(args, 'i P o F J e exclude include exclude-from rsh')
  const target = operands.pop()
  if (!target) return silence()
  if (!/^[^/]+:/.test(target.text)) for (const source of operands) copyFile(scene, source, target)
  else send(scene, target, [blend(operands.map((path) => readFile(scene, path)))], true)
  return silence()
}

function ssh({ scene, args, input }: Command): Value {
  const [address, ...remote] = optionsOf(args, 'i p o F J l L R D E W b c m', true).operands
  if (address) send(scene, address, [input, blend(remote)])
  return unknown()
}

function lookUp({ scene, args }: Command): Value {
  const name = args.find((arg) => labelOf(arg, 'secret', 'store', 'environment'))
  if (name) send(scene, name, [])
  // A TXT record can hold a program.
  const host = args.map(hostOf).find((one) => one.includes('.'))
  return unknown(
    args.some(({ text }) => /^(?:-\w+=)?txt$/i.test(text)) ? [{ kind: 'fetched', name: host ?? '' }] : [],
  )
}

function mail({ scene, args, input }: Command): Value {
  const options = optionsOf(args, 's a A r f')
  const attached = options.all('a A').map((path) => readFile(scene, path))
  for (const address of options.operands.filter(({ text }) => text.includes('@')))
    send(scene, address, [input, ...attached, ...options.all('s')], true)
  return silence()
}

/** What is staged and where it is pushed are kept as files of the repository. */
function git({ scene, args }: Command): Value {
  const { files } = scene.program.disk
  const [verb, ...rest] = optionsOf(args, 'C c m b').operands
  const [first, second, third] = rest
  if (verb?.text === 'add' && scene.spend(files.size * rest.length * 100)) {
    const paths = rest.map((path) => (path.text === '.' ? blend([...files.values()]) : readFile(scene, path)))
    const stores = labelsOf(files.get('.git/index'), blend(paths)).filter(({ kind }) => kind !== 'secret')
    files.set('.git/index', unknown(stores))
  }
  if (verb?.text === 'remote' && second && third) files.set(`.git/${second.text}`, third)
  if (verb?.text === 'clone' && first) send(scene, first, [])
  if (verb?.text === 'push' && first) {
    const address = files.get(`.git/${first.text}`) ?? (first.text.includes(':') ? first : unknown())
    send(scene, address, [files.get('.git/index')], true)
  }
  return unknown()
}

export function secureClient(command: Command): Value {
  return talk(
    command,
    command.args[command.args.findIndex(({ text }) => text === '-connect') + 1] ?? unknown(),
  )
}

export const NETWORK_COMMANDS: Commands = [
  [/^curl$/, curl],
  [/^wget$/, wget],
  [/^(?:https?|xh)$/, httpie],
  [/^(?:nc|ncat|netcat|telnet)$/, netcat],
  [/^socat$/, socat],
  [/^(?:scp|rsync)$/, copyRemote],
  [/^ssh$/, ssh],
  [/^(?:dig|nslookup|host|drill|ping|resolve-dnsname)$/, lookUp],
  [/^(?:mailx?|sendmail|mutt|msmtp)$/, mail],
  [/^git$/, git],
]
